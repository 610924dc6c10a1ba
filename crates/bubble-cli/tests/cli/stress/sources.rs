//! `stress FILE`, which builds the solution itself.

use super::*;

/// Runs `stress` on a file with this name and text, and checks that the run leaves no file behind.
fn stress_source(name: &str, text: &str, options: &[&str]) -> Run {
    let (folder, path) = scratch(name);
    fs::write(path, text).unwrap();
    let args = [&["stress", name, "--seed", "1", "--timeout", "120"], options].concat();
    let done = finish(command(&args).current_dir(&folder).env("TMPDIR", folder.path()), SAMPLE);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    done
}

fn right(name: &str) -> String {
    fs::read_to_string(root().join("testdata/solutions/right").join(name)).unwrap()
}

#[test]
fn rust_is_built_and_its_errors_are_shown() {
    let done = stress_source("my try.v2.rs", r#"fn main() { println!("41"); }"#, &["--json"]);
    assert_eq!((done.code, &done.objects()[0]["got"]), (1, &json!(["41"])));
    assert!(done.err.starts_with("building: rustc -O") && done.err.contains(r#" "my try.v2.rs" "#));

    let done = stress_source("a.rs", "fn main() { missing(); }", &[]);
    done.assert_fails(1, "a.rs does not compile");
    assert!(done.err.contains("cannot find function `missing`") && done.out.is_empty(), "{done:?}");
}

#[test]
fn a_missing_compiler_or_interpreter_is_named() {
    let names = ["a.c", "a.C", "a.cpp", "a.java", "a.py"];
    for (name, tool) in names.into_iter().zip(["gcc", "g++", "g++", "javac", "python3"]) {
        let (folder, path) = scratch(name);
        fs::write(&path, "").unwrap();
        finish(command(&["stress", &path]).env("PATH", folder.path()), "")
            .assert_fails(2, &format!("needs `{tool}`, which is not on the PATH"));
    }
}

#[test]
fn a_mistyped_call_gets_the_advice_that_fits_it() {
    let (folder, _) = scratch("unused");
    for name in ["mine.cpp", "mine.py", "mine.go", "mine"] {
        fs::write(folder.path().join(name), "text").unwrap();
    }
    let calls: [(&[&str], &str); 10] = [
        (&["--", "python3 mine.py"], "the quotes make it one program name"),
        (&["python3 mine.py"], "the quotes make it one program name"),
        (&["--", "python3 src/mine.py"], "the quotes make it one program name"),
        (&["--", "./mine.cpp"], "as in `bubble-cli stress ./mine.cpp`"),
        (&["--", "mine.py"], "as in `bubble-cli stress mine.py`"),
        (&["--", "mine"], "as in `./mine`"),
        (&["mine.go"], "compile it, or name its interpreter first"),
        (&["mine.cpp", "cases.in"], "unexpected `cases.in`"),
        (&["missing.cpp"], "cannot read missing.cpp"),
        (&["mine.py", "--save", "mine.py"], "part of the solution"),
    ];
    for (args, advice) in calls {
        finish(command(&["stress"]).args(args).current_dir(&folder), "").assert_fails(2, advice);
    }
}

#[test]
#[ignore = "needs Python, gcc, g++ and a JDK"]
fn a_right_solution_passes_in_each_language() {
    let c = right("dfs.cpp").replace("<cstdio>", "<stdio.h>").replace("<cstring>", "<string.h>");
    let public = right("dfs.java").replace("class Main", "public class Main");
    let packaged = format!("package hdu.p1547;\nclass Helper {{}}\n{}", right("dfs.java"))
        .replace("import java.util.*;", "")
        .replace("Scanner", "java.util.Scanner");
    let debugging = right("dfs.cpp")
        .replace("int main() {", "int main() {\n#ifndef ONLINE_JUDGE\nputs(\"debug\");\n#endif\n");
    let sources = [
        ("a.py", right("bfs.py")),
        ("a.c", format!("#include <stdbool.h>\n{c}")),
        ("a.cpp", debugging),
        ("1547.java", public),
        ("a.java", packaged),
    ];
    for (name, text) in sources {
        let done = stress_source(name, &text, &["--input", "-"]);
        assert_eq!(done.out, "seed 1\nok: all 4 answers are right\n", "{name}: {}", done.err);
    }
}

#[test]
#[ignore = "needs a JDK"]
fn a_java_error_names_the_users_own_file() {
    stress_source("try.java", "public class Main { Missing field; }", &[])
        .assert_fails(1, "\ntry.java:1: error");
}

#[test]
#[ignore = "needs g++"]
fn cpp_is_rebuilt_with_sanitizers_after_an_unexplained_failure_and_after_a_pass() {
    let notes = |old: &str, new: &str, verdict_is_ok: bool| {
        let done = stress_source("a.cpp", &right("dfs.cpp").replace(old, new), &["--json"]);
        assert_eq!(done.code == 0, verdict_is_ok, "{done:?}");
        done.objects()[0]["notes"].to_string()
    };
    let no_return = notes("    return n;\n", "", false);
    assert!(no_return.contains("sanitizer says: a.cpp:14:") && !no_return.contains("rebuild"));
    let harmless_here =
        notes("memset(g,", "volatile int big = 1 << 30; big = big * H; memset(g,", true);
    assert!(harmless_here.contains("signed integer overflow"), "{harmless_here}");
    assert_eq!(notes("memset(g,", "new int; memset(g,", true), "[]");
}

/// Runs `stress` on the sample from another folder, with `files` beside the first of them.
fn stress_among(files: &[(&str, &str)]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let source = folder.path().join(files[0].0);
    run(&["stress", source.to_str().unwrap(), "--timeout", "120", "--input", "-"], SAMPLE)
}

#[test]
#[ignore = "needs a JDK"]
fn java_that_a_judge_accepts_passes() {
    let java = right("dfs.java");
    let public = java.replace(
        "class Main",
        "/*\npublic class Draft {\n*/ // 泡泡\n@SuppressWarnings(\"all\") public class Main",
    );
    let judge_only = java.replace(
        "main(String[] args) {",
        "main(String[] args) { if (System.getProperty(\"ONLINE_JUDGE\") == null) return;",
    );
    let debug = "class Debug { public static void main(String[] args) {} }";
    let packaged = format!("package hdu.p1547;\n{java}{debug}");
    let uses_helper = java.replace("static int count;", "static int count = Helper.ZERO;");
    let helper = "class Helper { static int ZERO = 0; }";
    let [packaged_user, packaged_helper] = [&uses_helper, helper].map(|s| format!("package a;{s}"));
    let folders: [&[(&str, &str)]; 6] = [
        &[("try.java", &public), ("Scanner.java", "class Scanner {}")],
        &[("A.JAVA", &judge_only)],
        &[("a.java", &packaged)],
        &[("Main.java", &uses_helper), ("Helper.java", helper)],
        &[("a/Main.java", &packaged_user), ("a/Helper.java", &packaged_helper)],
        &[("Own.java", &format!("{}{debug}", java.replace("Main", "Own")))],
    ];
    for files in folders {
        let done = stress_among(files);
        assert!(done.out.ends_with("ok: all 4 answers are right\n"), "{}: {done:?}", files[0].0);
    }
}

#[test]
#[ignore = "needs a JDK"]
fn java_may_have_a_byte_order_mark_or_a_comment_in_gbk() {
    for start in [&b"\xef\xbb\xbf"[..], b"// \xc5\xdd\xc5\xdd\n"] {
        let (_folder, path) = scratch("Main.java");
        fs::write(&path, [start, right("dfs.java").as_bytes()].concat()).unwrap();
        let done = run(&["stress", &path, "--timeout", "120", "--input", "-"], SAMPLE);
        assert_eq!(done.code, 0, "{done:?}");
    }
}

#[test]
#[ignore = "needs a JDK"]
fn java_gets_a_judges_stack_and_a_note_if_it_needs_it() {
    let on_main_thread = right("dfs.java")
        .replace(r#"new Thread(null, Main::solve, "", 1 << 26).start()"#, "solve()");
    let deep = on_main_thread.replace(
        "static void solve() {",
        "static int deep(int n) { return n == 0 ? 0 : 1 + deep(n - 1); }\nstatic void solve() { deep(300000);",
    );
    let done = stress_among(&[("Main.java", &deep)]);
    assert!(done.code == 0 && done.words().contains("overflows Java's default stack"), "{done:?}");
}

#[test]
#[ignore = "needs g++"]
fn cpp_of_a_new_or_an_old_standard_passes() {
    let sources = [
        ("a.Cpp", "#include <set>\nbool f(std::set<int> s) { return s.contains(1); }\n"),
        ("a.cpp", "#include <iostream>\nvoid f(char *row) { std::cin >> (row + 1); }\n"),
        ("a.cpp", "#include <cstdio>\nvoid f(char *row) { gets(row); }\n"),
    ];
    for (name, start) in sources {
        let done = stress_among(&[(name, &format!("{start}{}", right("dfs.cpp")))]);
        assert!(done.out.ends_with("ok: all 4 answers are right\n"), "{start}: {done:?}");
    }
}
