/* The forms of the sequences are those of ECMA-48. */
#include "program/tracer/escape_sequences.h"

#include <stdbool.h>
#include <string.h>

#define ESCAPE '\033'

static enum escape_state state_after_escape(char byte) {
    if (byte == '[')
        return IN_CONTROL_SEQUENCE;
    if (byte == ']')
        return IN_COMMAND;
    /* A sequence such as "ESC ( B" has one more byte, and ends as a control sequence does. */
    bool is_intermediate = byte >= ' ' && byte <= '/';
    return is_intermediate ? IN_CONTROL_SEQUENCE : IN_PLAIN_TEXT;
}

static enum escape_state next_state(enum escape_state state, char byte) {
    if (byte == ESCAPE)
        return AFTER_ESCAPE;
    if (byte == '\n')
        return IN_PLAIN_TEXT;
    if (state == AFTER_ESCAPE)
        return state_after_escape(byte);
    bool is_parameter = byte >= ' ' && byte <= '?';
    if (state == IN_CONTROL_SEQUENCE && is_parameter)
        return IN_CONTROL_SEQUENCE;
    if (state == IN_COMMAND && byte != '\a')
        return IN_COMMAND;
    return IN_PLAIN_TEXT;
}

size_t remove_escape_sequences(char *bytes, size_t count, enum escape_state *state) {
    if (*state == IN_PLAIN_TEXT && !memchr(bytes, ESCAPE, count))
        return count;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        char byte = bytes[i];
        bool is_text = *state == IN_PLAIN_TEXT && byte != ESCAPE;
        if (is_text || byte == '\n') {
            bytes[kept] = byte;
            kept++;
        }
        *state = next_state(*state, byte);
    }
    return kept;
}
