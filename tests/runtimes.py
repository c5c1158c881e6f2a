"""Programs in other languages. `make test-runtimes` installs what these need, and none is skipped."""

import pytest

from support import run, write_files

# Each recurses through two functions, n deep, and turns back past the limit that it is given.
SOURCES = {
    "d.js": """const limit = +process.argv[3];
        function even(n, d) { if (d > limit) throw new Error("too deep"); return n && 1 + odd(n - 1, d + 1); }
        function odd(n, d) { return 1 + even(n, d); }
        console.log(even(+process.argv[2], 0));""",
    "d.rb": """def even(n, d) = d > ARGV[1].to_i ? raise("too deep") : n == 0 ? 0 : 1 + odd(n - 1, d + 1)
        def odd(n, d) = 1 + even(n, d)
        puts even(ARGV[0].to_i, 0)""",
    "d.lua": """local limit = tonumber(arg[2])
        function even(n, d) if d > limit then error("too deep") end return n == 0 and 0 or 1 + odd(n - 1, d + 1) end
        function odd(n, d) return 1 + even(n, d) end
        print(even(tonumber(arg[1]), 0))""",
    "d.go": """package main
        import ("os"; "runtime/debug"; "strconv")
        var limit int
        //go:noinline
        func even(n, d int) int {
            if d > limit { os.Stderr.WriteString("too deep\\n"); os.Exit(1) }
            if n == 0 { return 0 }
            return 1 + odd(n-1, d+1)
        }
        //go:noinline
        func odd(n, d int) int { return 1 + even(n, d) }
        func main() {
            debug.SetMaxStack(8 << 20)
            n, _ := strconv.Atoi(os.Args[1]); limit, _ = strconv.Atoi(os.Args[2]); println(even(n, 0))
        }""".replace("        //go", "//go"),
    "D.java": """public class D { static long limit;
        static long even(long n, long d) { if (d > limit) throw new Error("too deep");
            return n == 0 ? 0 : 1 + odd(n - 1, d + 1); }
        static long odd(long n, long d) { return 1 + even(n, d); }
        public static void main(String[] a) { limit = Long.parseLong(a[1]);
            System.out.println(even(Long.parseLong(a[0]), 0)); } }
        """,
    "d.ml": """let limit = int_of_string Sys.argv.(2)
        let rec even n d = if d > limit then failwith "too deep" else if n = 0 then 0 else 1 + odd (n - 1) (d + 1)
        and odd n d = 1 + even n d
        let () = print_int (even (int_of_string Sys.argv.(1)) 0)""",
}
BUILDS = {"d.go": "go build -o d d.go", "D.java": "javac D.java", "d.ml": "ocamlc -o d d.ml"}
COMMANDS = {"d.js": "node d.js", "d.rb": "ruby d.rb", "d.lua": "lua5.4 d.lua", "d.go": "./d",
            "D.java": "java D", "d.ml": "./d"}


def prepared(folder, name):
    write_files(folder, {name: SOURCES[name]})
    if name in BUILDS:
        run(*BUILDS[name].split(), cwd=folder, env={"GOCACHE": str(folder / "cache")})
    return COMMANDS[name]


@pytest.mark.parametrize("name", SOURCES)
def test_a_limit_is_a_refusal_with_its_own_words(recbench, tmp_path, name):
    found = recbench.one(f"threshold --expect safe -- {prepared(tmp_path, name)} {{n}} 500", cwd=tmp_path)
    assert found["refuses_at"] == 501 and "too deep" in found["cause"] and "throw" not in found["cause"]
    assert found["reach"] == (2**25 if name == "d.go" else 2**20)


@pytest.mark.parametrize("name, runtime", zip(SOURCES, ["Node", "Ruby", "Lua", "Go", None, "OCaml"]))
def test_an_overflow_is_one_and_has_the_runtimes_cycle(recbench, tmp_path, name, runtime):
    command = prepared(tmp_path, name)
    found = recbench.one(f"threshold --expect safe -- {command} {{n}} 2000000000", cwd=tmp_path, code=1)
    assert (found["verdict"], found.get("runtime")) == ("overflows", runtime)
    run(*command.split(), found["completes_at"] * 9 // 10, 2 * 10**9, cwd=tmp_path)
    assert run(*command.split(), found["overflows_at"] * 30, 2 * 10**9, cwd=tmp_path, code=None).returncode
    # OCaml prints no backtrace unless it is asked to.
    assert [frame["function"].split(".")[-1] for frame in found["cycle"] or []] == (
        [] if runtime == "OCaml" else ["even", "odd"])


def test_an_unchanged_java_program_passes_the_gate(recbench, tmp_path):
    command = prepared(tmp_path, "D.java")
    for name in "old", "new":
        done = recbench(f"threshold --json -- {command} {{n}} 2000000000", cwd=tmp_path)
        (tmp_path / name).write_text(done.stdout)
    recbench("compare old new --tolerance 0", cwd=tmp_path)
    recbench("compare new old --tolerance 0", cwd=tmp_path)


def test_an_overflow_that_node_catches_and_names_is_a_refusal(recbench):
    script = """const f = n => n && 1 + f(n - 1);
        try { f(+process.argv[1]) } catch (e) { console.error(String(e)); process.exit(1) }"""
    assert recbench.one("threshold -- node -e", script, "{n}")["refuses_at"] > 1000


def test_an_overflow_that_node_names_but_exits_0_on_is_not_complete(recbench):
    script = "const f = n => n && 1 + f(n - 1); try { f(+process.argv[1]) } catch (e) { console.log('warning: ' + e) }"
    assert recbench.one("threshold --at-least 100000 -- node -e", script, "{n}", code=1)["verdict"] != "fits"


@pytest.mark.parametrize("command, script", [
    ("node -e", """new (require("worker_threads").Worker)(`const f = n => n && 1 + f(n - 1); f({n})`, {eval: true})"""),
    ("lua5.4 -e", "local function f(n) return n > 0 and 1 + f(n - 1) or 0 end coroutine.wrap(f)({n})"),
    ("lua5.4 -e", "local function f(n) if n > 0 then local ok, e = pcall(f, n - 1) if not ok then error(e, 0) end end "
                  "end f({n})"),
])
def test_an_overflow_in_a_worker_a_coroutine_or_a_handler_is_one(recbench, command, script):
    assert recbench.one(f"threshold -- {command}", script)["verdict"] == "overflows"


def test_the_limit_of_luas_parser_is_a_refusal(recbench):
    found = recbench.one("threshold --prefix x= --open ( --middle 1 --close ) -- lua5.4 {input}")
    assert found["verdict"] == "refuses" and found["refuses_at"] < 201


@pytest.mark.parametrize("mangling", [[], ["-Csymbol-mangling-version=v0"]])
def test_rusts_names_are_demangled(recbench, tmp_path, mangling):
    write_files(tmp_path, {"chain.rs": """struct Link(#[allow(dead_code)] Option<Box<Link>>);
        fn main() {
            let n: usize = std::env::args().nth(1).unwrap().parse().unwrap();
            let _chain = (0..n).fold(Link(None), |rest, _| Link(Some(Box::new(rest))));
        }"""})
    run("rustc", "-g", *mangling, "chain.rs", cwd=tmp_path)
    first = recbench.one("threshold -- ./chain {n}", cwd=tmp_path)["cycle"][0]["function"]
    assert first.replace("::<", "<") == "core::ptr::drop_in_place<chain::Link>"
