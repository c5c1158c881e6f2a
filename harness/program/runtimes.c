#include "program/runtimes.h"

static const struct frame_syntax python = {"File \"([^\"]*)\", line ([0-9]+), in (.*)$", 3, 1, 2,
                                           true},
                                 pytest = {"^([^ :]+):([0-9]+): in (.*)$", 3, 1, 2, true},
                                 node = {"^ +at (([^(]*) \\()?([^()]*):([0-9]+):[0-9]+\\)?$", 2, 3,
                                         4, false},
                                 ruby = {"from ([^:]*):([0-9]+):in [`'](.*)'$", 3, 1, 2, false},
                                 lua = {"^\t([^:]*):([0-9]+): in [a-z]+ [<']([^>']*)", 3, 1, 2,
                                        false},
                                 go = {"^(.+)\\([^(]*\\)\n\t(.*):([0-9]+)", 1, 2, 3, false},
                                 jvm = {"\tat ([^(]*)\\(([^:)]*):?([0-9]*)\\)", 1, 2, 3, false},
                                 dotnet = {"^   at ([^(]*)()()", 1, 2, 3, false},
                                 ocaml = {"from ([^ ]*) in file \"([^\"]*)\"[^,]*, line ([0-9]+)",
                                          1, 2, 3, false};

#define NODE_REPORT ": Maximum call stack size exceeded"

const struct runtime runtimes[RUNTIMES] = {
    {"Python", "RecursionError", "RecursionError:", "Traceback (most recent call",
     .frames = &python},
    {"Python", "RecursionError", "RecursionError:", "\nE   ", .frames = &pytest},
    {"Node", "RangeError", NODE_REPORT, "    at ", .frames = &node},
    {"Node", "RangeError", NODE_REPORT, "\nNode.js v", .frames = &node},
    {"Ruby", "SystemStackError", "(SystemStackError)", "", .frames = &ruby},
    /* The dots stand for levels that are left out. A limit of Lua's parser has none. */
    {"Lua", "stack overflow", "stack overflow", "\n\t...", .frames = &lua},
    {"Lua", "stack overflow", ": stack overflow\nstack traceback:", "\n\t[C]: in", .frames = &lua},
    /* A handler that passes the error on has lost its frames. */
    {"Lua", "stack overflow", "stack overflow\nstack traceback:", "\n\t[C]: in function 'error'",
     .frames = &lua},
    {"Go", "stack overflow", "\nfatal error: stack overflow", "goroutine stack exceeds", &go,
     ".go.buildinfo", 1 << 25},
    {"the JVM", "StackOverflowError", "java.lang.StackOverflowError", "\tat ", .frames = &jvm},
    {".NET", "StackOverflowException", "\nStack overflow.", "\n   at ", .frames = &dotnet},
    {"OCaml", "Stack_overflow", "exception Stack_overflow", "", .frames = &ocaml},
    {"OCaml", "Stack_overflow", "exception Stack overflow", "", .frames = &ocaml},
    {"OCaml", "Stack_overflow", "Stack overflow during evaluation", "", .frames = &ocaml},
};
