"""Running recbench and make, and writing small implementations for them."""

import json
import os
import shutil
import subprocess
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / os.environ.get("RECBENCH_BUILD_DIR", "build")
FORMAT_1, SAMPLE = ROOT / "tests/fixtures/format-1.json", ROOT / "tests/fixtures/format-2.json"
REPORT = ROOT / "scripts/recbench-report"
PLOT = ROOT / "scripts/recbench-plot"
REFERENCE = ROOT / "results/reference"
CORE_FUNCTIONS = ["sum", "fib", "factorial"]
CORE_FORMS = ["naive", "accumulator", "trampoline", "explicit-stack", "setjmp-guarded"]
COMPILER = "gcc" if shutil.which("gcc") else "clang"
# The smallest stack that libc gives a thread is 128K on aarch64.
SMALL_THREAD = max(65536, os.sysconf("SC_THREAD_STACK_MIN"))
O0, O2 = f"{COMPILER}-O0", f"{COMPILER}-O2"

# Without the variables of the make that runs the tests.
ENVIRONMENT = {name: value for name, value in os.environ.items()
               if not name.startswith(("MAKE", "MFLAGS", "GIT_", "RECBENCH"))
               and not name.endswith("_PATH")
               or name in ("LD_LIBRARY_PATH", "LIBRARY_PATH", "C_INCLUDE_PATH")}

# For the report's modules, which the tests import.
os.environ["RECBENCH"] = str(BUILD / "recbench")


def run(*command, code=0, env=None, **options):
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True,
                          env={**ENVIRONMENT, **(env or {})}, timeout=600,
                          **{"stdin": subprocess.DEVNULL, **options})
    assert code is None or done.returncode == code, done.stdout[-3000:] + done.stderr[-3000:]
    return done


class Recbench:
    """Called with a line of plain words, then any words that hold spaces or are paths."""

    def __init__(self, path=BUILD / "recbench", *options, env=None):
        self.path, self.options, self.env = path, options, env or {}

    def command(self, line, *more):
        return [self.path, *self.options, *line.split(), *more]

    def __call__(self, line, *more, env=None, **options):
        return run(*self.command(line, *more), env={**self.env, **(env or {})}, **options)

    def start(self, line, *more, env=None, **options):
        """Tests that run in a shell's background inherit an ignored SIGINT, so `env` restores it."""
        return subprocess.Popen(["env", "--default-signal=INT", *map(str, self.command(line, *more))],
                                env={**ENVIRONMENT, **self.env, **(env or {})}, **options)

    def document(self, line, *more, **options):
        return json.loads(self(f"--json {line}", *more, **options).stdout)

    def records(self, line, *more, **options):
        return self.document(line, *more, **options)["results"]

    def one(self, line, *more, **options):
        (record,) = self.records(line, *more, **options)
        return record

    def by_strategy(self, line, *more, **options):
        return {record["strategy"]: record for record in self.records(line, *more, **options)}


def with_impls(folder, files):
    """A recbench for those functions, which it compiles when they are first asked for."""
    return Recbench(BUILD / "recbench", "--impls", write_files(folder / "impls", files),
                    env={"XDG_CACHE_HOME": str(folder / "cache")})


def draw(*arguments, env=None, **options):
    return run(REPORT, *arguments, env={"RECBENCH": str(BUILD / "recbench"), **(env or {})},
               **options)


def plot(*arguments, **options):
    return run(PLOT, *arguments, env={"RECBENCH": str(BUILD / "recbench")}, **options)


def make(*arguments, cwd=ROOT, **options):
    return run("make", *arguments, cwd=cwd, **options)


def git(folder, *arguments):
    return run("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid",
               "-c", "commit.gpgsign=false", *arguments, cwd=folder).stdout


def commit_all(folder):
    git(folder, "init", "-q")
    git(folder, "add", "-A")
    git(folder, "commit", "-qm", "test")


def write_files(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def copy_project(folder):
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(
        ".git", "build", "latest", "reference", "__pycache__"))
    return folder


def warm_build_folder(folder):
    """Starts from the harness's objects, which saves compiling them for every test."""
    shutil.copytree(BUILD / "harness", folder / "harness")
    shutil.copy2(BUILD / "harness.flags", folder)
    return folder


def warm_project(folder):
    """The same for a copy of the project, whose files must then keep their times."""
    warm_build_folder(copy_project(folder) / "build")
    return folder


def compiled(folder, name, source, *flags, compiler=COMPILER):
    path = write_files(folder, {name: source}) / name
    run(compiler, "-O2", "-g", path, *flags, "-o", path.with_suffix(""), cwd=folder)
    return path.with_suffix("")


def descendants(pid):
    parents = {}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        try:
            parents[int(stat.parent.name)] = int(stat.read_text().rpartition(")")[2].split()[1])
        except OSError:
            continue
    children = [child for child, parent in parents.items() if parent == pid]
    return children + [further for child in children for further in descendants(child)]


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def eventually(condition):
    deadline = time.monotonic() + 30
    while not (met := condition()) and time.monotonic() < deadline:
        time.sleep(0.02)
    return met


def strategy(body, before="", fields=""):
    return f"""#include "impl.h"
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
{before}
static void run(mpz_t result, unsigned long n) {{ {body} }}
IMPLEMENTATION(.run = run, {fields});
"""


IDENTITY = "mpz_set_ui(result, n);"
FOREVER = 'for (;;) __asm__ volatile("");'

# A recursion n levels deep that returns n.
DOWN = """
__attribute__((noinline, unused)) static unsigned long down(unsigned long n) {
    volatile char frame[64];
    frame[0] = 1;
    return n ? down(n - 1) + frame[0] : 0;
}
"""


def identity_spec(fields=""):
    return f"""#include "impl.h"
FUNCTION(.reference = mpz_set_ui, {fields});
"""


PROGRAM_HEADERS = "".join(f"#include <{name}.h>\n" for name in (
    "pthread", "signal", "stdio", "stdlib", "string", "sys/mman", "sys/wait", "unistd"))


def small(folder, body, *flags, before=""):
    """A program whose main runs `body`, with its last argument as n."""
    return compiled(folder, "small.c", f"""{PROGRAM_HEADERS}{DOWN}{before}
        int main(int argc, char **argv) {{ unsigned long n = atol(argv[argc - 1]); {body} }}""",
                    "-pthread", *flags)


NEST = "--open ( --middle 1 --close )"


def brackets(folder, *flags, compiler=COMPILER):
    """Reads NEST. LIMIT is a depth limit, FRAME the size of a local array, and REJECT=0 makes it silent."""
    defaults = {"LIMIT": 2 * 10**9, "FRAME": 48, "REJECT": 1}
    return compiled(folder, "brackets.c", "".join(f"#ifndef {name}\n#define {name} {value}\n#endif\n"
                                                  for name, value in defaults.items()) + PROGRAM_HEADERS + """
        static void stop(const char *why) { if (REJECT) fputs(why, stderr); _exit(REJECT); }
        __attribute__((noinline)) static long nest(long depth) {
            volatile char room[FRAME];
            room[0] = room[FRAME - 1] = 1;
            if (depth > LIMIT) stop("too deep");
            int c = getchar_unlocked();
            long inner = c == '(' ? nest(depth + 1) : 0;
            if (c == '(' ? getchar_unlocked() != ')' : c != '1') stop("syntax error");
            return inner + room[0];
        }
        int main(void) { return nest(0) < 0; }""", *flags, compiler=compiler)


# Runs a command with the system call CALL forbidden.
FORBIDS = """#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>
int main(int argc, char **argv) {
    struct sock_filter rules[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0), BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, CALL, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM), BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){4, rules});
    return execv(argv[1], argv + 1);
}"""
