"""What the search for shapes needs from a real program: its warnings, its file names and its stacks.

tests/unit/test_repetitions.c has the repetitions themselves.
"""

import pytest

from support import PROGRAM_HEADERS, compiled, write_files

EXPLORE = "explore --bounded * --up-to 20000"

BINDINGS = PROGRAM_HEADERS + r"""
    static void stop(void) { fputs("syntax error\n", stderr); _exit(ERROR_CODE); }
    __attribute__((noinline)) static int expression(const char *text, int depth) {
        volatile int value = 1;
        if (strcmp(text, "x") == 0) return 0;
        if (strncmp(text, "let x = 1 in ", 13) != 0) stop();
        if (depth == 1) fputs("warning: x shadows an outer name\n", stderr);
        return expression(text + 13, depth + 1) + value;
    }
    int main(void) {
        char *text = NULL;
        if (getdelim(&text, &(size_t){0}, 0, stdin) < 0) stop();
        return expression(text, 0) < 0;
    }"""


@pytest.mark.parametrize("error_code", [1, 0])
def test_input_that_earns_a_warning_is_still_repeated(recbench, tmp_path, error_code):
    write_files(tmp_path, {"sample": "let x = 1 in x"})
    path = compiled(tmp_path, "bindings.c", BINDINGS, f"-DERROR_CODE={error_code}")
    record = recbench.one(f"{EXPLORE} --stack 128K sample --", path, cwd=tmp_path)
    assert (record["shape"]["open"], record["verdict"]) == ("let x = 1 in ", "overflows")


BY_EXTENSION = PROGRAM_HEADERS + r"""
    __attribute__((noinline)) static int negation(FILE *file) {
        volatile int sign = getc(file);
        return sign == '-' ? negation(file) && sign : sign == '1';
    }
    int main(int count, char **words) {
        FILE *file = fopen(words[count - 1], "r");
        if (strstr(words[count - 1], ".deep")) return !negation(file) || getc(file) != EOF;
        int sign = getc(file);
        while (sign == '-') sign = getc(file);
        return sign != '1' || getc(file) != EOF;
    }"""


def test_a_sample_stands_for_no_other_that_has_another_extension(recbench, tmp_path):
    write_files(tmp_path, {"samples/a.flat": "-1", "samples/b.deep": "-1"})
    path = compiled(tmp_path, "signs.c", BY_EXTENSION)
    record = recbench.one(f"{EXPLORE} --stack 128K samples --", path, "{input}", cwd=tmp_path)
    assert (record["shape"]["open"], record["verdict"]) == ("-", "overflows")


TWO_SIGNS = PROGRAM_HEADERS + r"""
    __attribute__((noinline)) static int evaluate(long levels) {
        volatile char frame[100] = {1};
        return levels ? evaluate(levels - 1) + frame[0] : 0;
    }
    int main(void) {
        long negations = 0, additions = 0;
        int next = getchar();
        for (; next == '-'; next = getchar()) negations++;
        for (; next == '1' && (next = getchar()) == '+'; next = getchar()) additions++;
        return negations > 2000 || next != '\n' || getchar() != EOF || evaluate(negations + additions) < 0;
    }"""


def test_a_shape_that_overflows_only_the_smaller_stack_hides_none_that_overflows_both(recbench, tmp_path):
    write_files(tmp_path, {"sample": "-1+1\n"})
    path = compiled(tmp_path, "signs.c", TWO_SIGNS)
    records = recbench.records(f"{EXPLORE} --stack 128K,1M sample --", path, cwd=tmp_path)
    on_the_larger = {record["verdict"] for record in records if record["stack_limit_bytes"] == 2**20}
    assert on_the_larger == {"overflows", "refuses"}
