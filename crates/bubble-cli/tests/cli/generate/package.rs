//! `.ci/package` checks the rest with `verifyproblem`.

use super::*;

fn package() -> (tempfile::TempDir, PathBuf) {
    let (folder, path) = scratch("bubble");
    generate(&["--package", &path]);
    (folder, path.into())
}

/// Runs a script on each input, all in one process. Gives each exit code and output.
fn run_python(script: &Path, inputs: &[Vec<u8>]) -> Vec<(i32, String)> {
    const DRIVER: &str = r#"
import io, json, sys
program, results = compile(open(sys.argv[1]).read(), "", "exec"), []
for data in json.load(sys.stdin):
    sys.stdin, sys.stdout, code = io.TextIOWrapper(io.BytesIO(bytes(data))), io.StringIO(), 0
    try:
        exec(program, {})
    except SystemExit as end:
        code = end.code
    results.append((code, sys.stdout.getvalue()))
json.dump(results, sys.__stdout__)
"#;
    let mut python = Command::new("python3");
    let done = finish(python.args(["-c", DRIVER]).arg(script), serde_json::to_vec(inputs).unwrap());
    serde_json::from_str(&done.out).expect(&done.err)
}

fn mutated(file: &[u8], rng: &mut fastrand::Rng) -> Vec<u8> {
    const BYTES: &[u8] = b"EEEEaabz`{A01239 \n\r\t\0+-,\xa0\xff";
    let (mut file, at) = (file.to_vec(), rng.usize(..file.len()));
    let byte = BYTES[rng.usize(..BYTES.len())];
    match rng.u8(..10) {
        0 => drop(file.remove(at)),
        1 => file.insert(at, byte),
        2 => file.push(byte),
        3 => file.truncate(at),
        4 | 5 => file[at] = b'E',
        _ => file[at] = byte,
    }
    file
}

#[test]
#[ignore = "needs Python"]
fn the_validator_agrees_with_validate_strict_and_bounds_the_cases() {
    let (folder, path) = package();
    let mut rng = fastrand::Rng::with_seed(1);
    let mut files: Vec<Vec<u8>> = Vec::new();
    for (size, count) in [("2x2", 500), ("3x4", 800), ("6x5", 800), ("2x100", 200), ("100x2", 200)]
    {
        let cases = generate(&["--size", size, "--cases", "2"]);
        files.extend((0..count).map(|_| mutated(cases.as_bytes(), &mut rng)));
    }
    let wide = format!("2 101 1 1\n{}\n{}\n", "a".repeat(101), "a".repeat(100));
    let tall = format!("101 2 1 1\n{}aa\n", "aa\na\n".repeat(50));
    let edges = ["", "1 2 1 1\naa\n", "2 1 1 1\na\n\n", "2 2 2 2\naa\na\n", &wide, &tall];
    files.extend(edges.map(Vec::from));
    files.extend(
        [format!("\u{feff}{FIRST}"), format!("{FIRST}0 0 0 0\n"), FIRST.repeat(1000)]
            .map(Vec::from),
    );

    let names: Vec<String> = (0..files.len()).map(|index| index.to_string()).collect();
    names
        .iter()
        .zip(&files)
        .for_each(|(name, file)| fs::write(folder.path().join(name), file).unwrap());
    let strict = finish(command(&["validate", "--strict"]).args(&names).current_dir(&folder), "");
    let valid: BTreeSet<&str> =
        strict.out.lines().flat_map(|line| line.split(':').next()).collect();
    assert!((300..2000).contains(&valid.len()), "{}", valid.len());

    let validator = path.join("input_validators/validate.py");
    for (index, (code, _)) in run_python(&validator, &files).into_iter().enumerate() {
        let expected = if valid.contains(names[index].as_str()) { 42 } else { 43 };
        assert_eq!(code, expected, "{}", files[index].escape_ascii());
    }
    assert_eq!(run_python(&validator, &[FIRST.repeat(1001).into()])[0].0, 43);
    let statement = fs::read_to_string(path.join("problem_statement/problem.en.tex")).unwrap();
    assert!(statement.contains(r"at most $1\,000$ cases"));
}

#[test]
#[ignore = "needs Python"]
fn the_data_is_the_suite_and_tells_the_submissions_apart() {
    let (_folder, path) = package();
    let suite = tests_in(&path.join("data"));
    assert_eq!(suite, super::suite());
    let (inputs, answers): (Vec<Vec<u8>>, Vec<(i32, String)>) =
        suite.into_iter().take(3).map(|(input, answers)| (input.into(), (0, answers))).unzip();
    for (kind, count) in [("accepted", 1), ("wrong_answer", 6)] {
        let scripts = fs::read_dir(path.join("submissions").join(kind)).unwrap();
        let is_right = scripts.map(|script| {
            let script = script.unwrap().path();
            assert!(fs::read_to_string(&script).unwrap().starts_with("#!/usr/bin/env python3\n"));
            run_python(&script, &inputs) == answers
        });
        assert_eq!(is_right.collect::<Vec<_>>(), vec![kind == "accepted"; count]);
    }
}

#[test]
fn a_package_overwrites_nothing_and_warns_of_a_bad_name() {
    let (folder, config) = scratch("problem.yaml");
    fs::write(&config, "mine").unwrap();
    run(&["gen", "--package", folder.path().to_str().unwrap()], "")
        .assert_fails(2, "nothing was written");
    assert_eq!(fs::read_to_string(config).unwrap(), "mine");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);

    let (_folder, path) = scratch("Bubble-Shooter");
    run(&["gen", "--package", &path], "").assert_fails(0, "rename it");
}
