//! `stress` on several solutions, and on a folder of cases.

use super::*;

#[test]
#[ignore = "needs Python"]
fn a_class_gets_one_verdict_each() {
    let folder = tempfile::tempdir().unwrap();
    let solutions = root().join("testdata/solutions");
    fs::copy(solutions.join("right/bfs.py"), folder.path().join("ann.py")).unwrap();
    for (name, text) in [("bob.py", "print(3, 8, 3, 0)"), ("cy\x1b.py", "1/0"), ("di.rs", "oops")] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    for (name, text) in [("sample/1.in", SAMPLE), ("sample/1.ans", "x"), ("secret/2.in", FIRST)] {
        let path = folder.path().join("suite").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let stress = |args: &[&str]| {
        let mut command = command(&["stress", "--timeout", "120", "--input", "suite"]);
        finish(command.args(args).current_dir(&folder), "")
    };

    let done = stress(&["ann.py", "bob.py", "cy\x1b.py", "di.rs", "--json"]);
    let rows: Vec<_> =
        done.objects().iter().map(|row| json!([row["verdict"], row["file"]])).collect();
    let expected = json!([
        ["ok", null],
        ["wrong-answer", "secret/2.in"],
        ["crash", "sample/1.in"],
        ["compile-error", null]
    ]);
    assert_eq!((done.code, json!(rows)), (1, expected));

    let done = stress(&["ann.py", "cy\x1b.py"]);
    assert!(done.words().starts_with("solution verdict seconds failed on ann.py ok "), "{done:?}");
    assert!(!done.out.contains('\x1b') && done.out.ends_with("  sample/1.in\n"), "{done:?}");
    assert_eq!(stress(&["ann.py", "ann.py"]).code, 0);
    assert!(stress(&["ann.py"]).out.ends_with("ok: all 5 answers are right\n"));
    stress(&["ann.py", "--save", "suite/sample/1.in"]).assert_fails(2, "is the input");
    stress(&["ann.py", "bob.py", "--save", "x.in"]).assert_fails(2, "a single solution");
    stress(&["ann.py", "missing.py"]).assert_fails(2, "cannot read missing.py");
}

#[test]
fn a_folder_without_cases_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    finish(command(&["stress", "--input", ".", "a.py", "b.py"]).current_dir(&folder), "")
        .assert_fails(2, "has no .in files");
}
