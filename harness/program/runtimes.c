/* The list of language runtimes. The comment above each syntax is an example of a frame. */
#include "program/runtimes.h"

#include "base/note.h"

/* File "walk.py", line 3, in visit */
static const struct frame_syntax python = {
    .pattern = "File \"([^\"]*)\", line ([0-9]+), in (.*)$",
    .function_group = 3,
    .file_group = 1,
    .line_group = 2,
    .is_outermost_first = true,
};

/* walk.py:3: in visit */
static const struct frame_syntax pytest = {
    .pattern = "^([^ :]+):([0-9]+): in (.*)$",
    .function_group = 3,
    .file_group = 1,
    .line_group = 2,
    .is_outermost_first = true,
};

/* at visit (walk.js:3:10) */
static const struct frame_syntax javascript = {
    .pattern = "^ +at (([^(]*) \\()?(file://)?([^()]*):([0-9]+):[0-9]+\\)?$",
    .function_group = 2,
    .file_group = 4,
    .line_group = 5,
    .cycle_note = "duplicate lines matching above ",
};

/* from walk.rb:3:in 'visit' */
static const struct frame_syntax ruby = {
    .pattern = "from ([^:]*):([0-9]+):in [`'](.*)'$",
    .function_group = 3,
    .file_group = 1,
    .line_group = 2,
};

/* walk.lua:3: in function 'visit' */
static const struct frame_syntax lua = {
    .pattern = "^\t([^:]*):([0-9]+): in [a-z]+ [<']([^>']*)",
    .function_group = 3,
    .file_group = 1,
    .line_group = 2,
};

/* main.visit(0x3), and on the next line, /src/walk.go:3 */
static const struct frame_syntax go = {
    .pattern = "^(.+)\\([^(]*\\)\n\t(.*):([0-9]+)",
    .function_group = 1,
    .file_group = 2,
    .line_group = 3,
};

/* at Walk.visit(Walk.java:3) */
static const struct frame_syntax jvm = {
    .pattern = "\tat ([^(]*)\\(([^:)]*):?([0-9]*)\\)",
    .function_group = 1,
    .file_group = 2,
    .line_group = 3,
};

/* at Walk.Visit(Int32) */
static const struct frame_syntax dotnet = {
    .pattern = "^   at ([^(]*)",
    .function_group = 1,
    .cycle_border = "--------------------------------",
};

/* Called from Walk.visit in file "walk.ml", line 3 */
static const struct frame_syntax ocaml = {
    .pattern = "from ([^ ]*) in file \"([^\"]*)\"[^,]*, lines? ([0-9]+)",
    .function_group = 1,
    .file_group = 2,
    .line_group = 3,
};

/* (procedure "visit" line 3). That line is counted from the start of the procedure. */
static const struct frame_syntax tcl = {
    .pattern = "^ +\\(procedure \"([^\"]*)\" line [0-9]+\\)",
    .function_group = 1,
};

/* #7 walk.php(3): visit(5). The line is in the caller of the function that is named. */
static const struct frame_syntax php = {
    .pattern = "^#[0-9]+ [^:]*: ([^(]*)\\(",
    .function_group = 1,
};

#define JAVASCRIPT_WORDS ": Maximum call stack size exceeded"

/* The words are enough by themselves. */
#define NO_PROOF_NEEDED ""

enum {
    /* Go's last stack has 512 MiB, which this many frames of 16 bytes fill. */
    GO_MAX_N = 1 << 25,
    /* OCaml 5's has 1 GiB. */
    OCAML_MAX_N = 1 << 26,
    /* GHC's may take most of the machine's memory, unless the program sets a limit with -K. This
     * many frames of 8 bytes fill a limit of 256 MiB. */
    GHC_MAX_N = 1 << 25,
};

const struct runtime runtimes[] = {
    {
        .name = "Python",
        .interpreters = {"python", "pypy"},
        .exception = "RecursionError",
        .reports = {{"RecursionError:", "Traceback (most recent call", &python},
                    {"RecursionError:", "\nE   ", &pytest},
                    /* No code of the program has run yet, so there is no traceback. */
                    {"RecursionError:", " during compilation", NULL}},
        .parser_limit = "MemoryError: Parser stack overflowed",
    },
    /* Deno and Bun come before Node, whose report is a part of theirs. */
    {
        .name = "Deno",
        .interpreters = {"deno"},
        .exception = "RangeError",
        .reports = {{JAVASCRIPT_WORDS, "error: Uncaught", &javascript}},
    },
    {
        .name = "Bun",
        .interpreters = {"bun"},
        .exception = "RangeError",
        .reports = {{JAVASCRIPT_WORDS, "exceeded.\n      at ", &javascript},
                    {JAVASCRIPT_WORDS, "\nBun v", &javascript}},
    },
    {
        .name = "Node",
        .interpreters = {"node", "nodejs"},
        .exception = "RangeError",
        .reports = {{JAVASCRIPT_WORDS, "    at ", &javascript},
                    {JAVASCRIPT_WORDS, "\nNode.js v", &javascript}},
    },
    {
        .name = "Ruby",
        .interpreters = {"ruby"},
        .exception = "SystemStackError",
        .reports = {{"(SystemStackError)", NO_PROOF_NEEDED, &ruby}},
    },
    {
        .name = "Lua",
        .interpreters = {"lua", "luajit"},
        .exception = "stack overflow",
        /* The dots stand for frames that Lua leaves out of a long traceback. Its parser also says
         * "stack overflow", but that is a depth limit, and has no dots. */
        .reports = {{"stack overflow", "\n\t...", &lua},
                    {": stack overflow\nstack traceback:", "\n\t[C]: in", &lua},
                    /* A handler that passes the error on has lost the frames of the recursion. It
                     * is "in function 'error'" up to Lua 5.4, and "in global 'error'" later. */
                    {"stack overflow\nstack traceback:", " 'error'\n\t", &lua}},
    },
    {
        .name = "Go",
        .linked_names = {".go.buildinfo"},
        .exception = "stack overflow",
        .reports = {{"\nfatal error: stack overflow", "goroutine stack exceeds", &go}},
        .elf_section = ".go.buildinfo",
        .section_text = "Go buildinf:",
        .max_n = GO_MAX_N,
    },
    {
        .name = "the JVM",
        .interpreters = {"java"},
        .exception = "StackOverflowError",
        .reports = {{"java.lang.StackOverflowError", "\tat ", &jvm}},
    },
    {
        .name = ".NET",
        .interpreters = {"dotnet", "mono"},
        .exception = "StackOverflowException",
        .reports = {{"\nStack overflow.", "\n   at ", &dotnet}},
    },
    {
        .name = "OCaml",
        .interpreters = {"ocamlrun"},
        .linked_names = {"caml_startup", "caml_main"},
        .exception = "Stack_overflow",
        .reports = {{"exception Stack_overflow", NO_PROOF_NEEDED, &ocaml},
                    {"exception Stack overflow", NO_PROOF_NEEDED, &ocaml},
                    {"Stack overflow during evaluation", NO_PROOF_NEEDED, &ocaml}},
        .memory_messages = {"exception Out_of_memory"},
        /* The runtime has this function from OCaml 5 on. */
        .elf_section = ".dynstr",
        .section_text = "caml_try_realloc_stack",
        .max_n = OCAML_MAX_N,
    },
    {
        .name = "R",
        .interpreters = {"R"},
        .exception = "stackOverflowError",
        .reports = {{"evaluation nested too deeply", "\nExecution halted", NULL},
                    /* This is the "node stack" or the "protection stack". */
                    {" stack overflow\n", "\nExecution halted", NULL},
                    {"C stack usage", "\nExecution halted", NULL}},
        .memory_messages = {"cannot allocate vector of size", "memory exhausted (limit reached?)"},
    },
    {
        .name = "Tcl",
        .interpreters = {"tclsh"},
        .exception = "too many nested evaluations",
        .reports = {{"too many nested evaluations", "\n    while ", &tcl},
                    {"too many nested evaluations", "\n    invoked from within", &tcl}},
    },
    {
        .name = "PHP",
        .interpreters = {"php"},
        .exception = "Maximum call stack size",
        .reports = {{"Maximum call stack size of", "Fatal error: ", &php},
                    {"Maximum call stack size of", "\nStack trace:", &php}},
        .memory_messages = {"Allowed memory size of"},
    },
    {
        .name = "GHC",
        .linked_names = {"hs_main"},
        .exception = "Stack space overflow",
        .reports = {{"Stack space overflow", "current size", NULL}},
        .memory_messages = {"Heap exhausted;"},
        .elf_section = ".comment",
        .section_text = "GHC ",
        .max_n = GHC_MAX_N,
    },
    /* These keep their frames on the heap, and have no overflow to report. */
    {.name = "Perl", .interpreters = {"perl"}},
    {.name = "Erlang", .interpreters = {"beam.smp"}},
};

const size_t runtime_count = COUNT_OF(runtimes);
