"""A small language with five recursions, for the tests of `explore` and `check`."""

from support import COMPILER, PROGRAM_HEADERS, compiled, write_files

RECURSIONS = ["group", "negate", "block", "items", "total"]
SAMPLES = {"samples/sums": "(1 + 2) + ~3\n", "samples/more/blocks": "begin [4, 5] end\n"}

SOURCE = PROGRAM_HEADERS + r"""
#define RULE __attribute__((noinline)) static
#define ENTER(rule) volatile char room[FRAME_##rule]; room[0] = room[FRAME_##rule - 1] = 0; \
    if (depth > LIMIT_##rule) stop("too deep")
struct sum { struct sum *left; };
static char *at;
static void stop(const char *why) { fputs(why, stderr); _exit(1); }
static int eat(const char *word) {
    while (*at == ' ' || *at == '\n') at++;
    return strncmp(at, word, strlen(word)) ? 0 : (at += strlen(word), 1);
}
static long need(const char *word) { if (!eat(word)) stop("syntax error"); return 0; }
static long sum(long depth), operand(long depth);
RULE long group(long depth) { ENTER(group); long value = sum(depth + 1); return value + need(")") + room[0]; }
RULE long negate(long depth) { ENTER(negate); long value = operand(depth + 1); return room[0] - value; }
RULE long block(long depth) { ENTER(block); long value = sum(depth + 1); return value + need("end") + room[0]; }
RULE long items(long depth) {
    ENTER(items);
    if (!eat("4") && !eat("5")) stop("syntax error");
    long value = eat(",") ? items(depth + 1) : need("]");
    return value + room[0];
}
/* This one recurses after parsing, on input that is flat. */
RULE long total(struct sum *tree, long depth) {
    ENTER(total);
    long value = tree ? total(tree->left, depth + 1) : 0;
    return value + room[0];
}
RULE long operand(long depth) {
    if (eat("(")) return group(depth);
    if (eat("~")) return negate(depth);
    if (eat("begin ")) return block(depth);
    if (eat("[")) return items(depth);
    if (*at < '0' || *at > '9') stop("syntax error");
    return strtol(at, &at, 10);
}
RULE long sum(long depth) {
    struct sum *tree = NULL;
    long value = operand(depth);
    for (; eat("+"); value += operand(depth)) tree = memcpy(malloc(sizeof *tree), &tree, sizeof tree);
    return value + total(tree, 0);
}
int main(void) {
    if (getdelim(&at, &(size_t){0}, 0, stdin) < 0) stop("no input");
    printf("%ld\n", sum(0));
    if (eat(""), *at) stop("syntax error");
}"""


def language(folder, limited=RECURSIONS, *flags, compiler=COMPILER, **settings):
    """Builds ./language, and writes its samples. A setting is, say, FRAME_group=200."""
    settings = {**{f"LIMIT_{rule}": 200 if rule in limited else 2 * 10**9 for rule in RECURSIONS},
                **{f"FRAME_{rule}": 32 for rule in RECURSIONS}, **settings}
    return compiled(write_files(folder, SAMPLES), "language.c", SOURCE, *flags,
                    *(f"-D{name}={value}" for name, value in settings.items()), compiler=compiler)
