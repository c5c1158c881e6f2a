/* The table of language runtimes. The comment above each syntax is an example of a frame. */
#include "program/runtimes.h"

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
static const struct frame_syntax node = {
    .pattern = "^ +at (([^(]*) \\()?([^()]*):([0-9]+):[0-9]+\\)?$",
    .function_group = 2,
    .file_group = 3,
    .line_group = 4,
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

/* at Walk.Visit(Int32), with no file or line, so those two groups are empty */
static const struct frame_syntax dotnet = {
    .pattern = "^   at ([^(]*)()()",
    .function_group = 1,
    .file_group = 2,
    .line_group = 3,
};

/* Called from Walk.visit in file "walk.ml", line 3 */
static const struct frame_syntax ocaml = {
    .pattern = "from ([^ ]*) in file \"([^\"]*)\"[^,]*, line ([0-9]+)",
    .function_group = 1,
    .file_group = 2,
    .line_group = 3,
};

#define NODE_REPORT ": Maximum call stack size exceeded"

/* The report is enough by itself. */
#define ANY_TRACEBACK ""

/* Go lets a stack grow to 1 GB, which this many frames of 32 bytes exceed. */
enum { GO_MAX_N = 1 << 25 };

const struct runtime runtimes[RUNTIMES] = {
    {.name = "Python",
     .exception = "RecursionError",
     .report = "RecursionError:",
     .traceback = "Traceback (most recent call",
     .frames = &python},
    {.name = "Python",
     .exception = "RecursionError",
     .report = "RecursionError:",
     .traceback = "\nE   ",
     .frames = &pytest},
    {.name = "Node",
     .exception = "RangeError",
     .report = NODE_REPORT,
     .traceback = "    at ",
     .frames = &node},
    {.name = "Node",
     .exception = "RangeError",
     .report = NODE_REPORT,
     .traceback = "\nNode.js v",
     .frames = &node},
    {.name = "Ruby",
     .exception = "SystemStackError",
     .report = "(SystemStackError)",
     .traceback = ANY_TRACEBACK,
     .frames = &ruby},
    /* The dots stand for frames that Lua leaves out of a long traceback. Its parser also says
       "stack overflow", but that is a depth limit, and has no dots. */
    {.name = "Lua",
     .exception = "stack overflow",
     .report = "stack overflow",
     .traceback = "\n\t...",
     .frames = &lua},
    {.name = "Lua",
     .exception = "stack overflow",
     .report = ": stack overflow\nstack traceback:",
     .traceback = "\n\t[C]: in",
     .frames = &lua},
    /* A handler that passes the error on has lost the frames of the recursion. */
    {.name = "Lua",
     .exception = "stack overflow",
     .report = "stack overflow\nstack traceback:",
     .traceback = "\n\t[C]: in function 'error'",
     .frames = &lua},
    {.name = "Go",
     .exception = "stack overflow",
     .report = "\nfatal error: stack overflow",
     .traceback = "goroutine stack exceeds",
     .frames = &go,
     .elf_section = ".go.buildinfo",
     .max_n = GO_MAX_N},
    {.name = "the JVM",
     .exception = "StackOverflowError",
     .report = "java.lang.StackOverflowError",
     .traceback = "\tat ",
     .frames = &jvm},
    {.name = ".NET",
     .exception = "StackOverflowException",
     .report = "\nStack overflow.",
     .traceback = "\n   at ",
     .frames = &dotnet},
    {.name = "OCaml",
     .exception = "Stack_overflow",
     .report = "exception Stack_overflow",
     .traceback = ANY_TRACEBACK,
     .frames = &ocaml},
    {.name = "OCaml",
     .exception = "Stack_overflow",
     .report = "exception Stack overflow",
     .traceback = ANY_TRACEBACK,
     .frames = &ocaml},
    {.name = "OCaml",
     .exception = "Stack_overflow",
     .report = "Stack overflow during evaluation",
     .traceback = ANY_TRACEBACK,
     .frames = &ocaml},
};
