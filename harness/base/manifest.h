/* Facts that only the build knows. harness/build.mk generates their definitions. */
#ifndef RECBENCH_MANIFEST_H
#define RECBENCH_MANIFEST_H

#define RECBENCH_VERSION "0.1.0"

struct build {
    const char *name;
    const char *compiler; /* its version line; NULL if it is absent, and the build left out */
    const char *flags;
};

extern const struct build manifest_builds[]; /* ends with a NULL name */
extern const char manifest_revision[];       /* empty outside git */
extern const char manifest_harness_compiler[];

/* Pairs of strings, "FUNCTION/STRATEGY" and that file's text, ending with an empty name. */
extern const char manifest_sources[];

#endif
