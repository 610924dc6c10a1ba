//! The Windows build, under Wine. `.ci/other-systems` builds it, and runs these.

use serde_json::json;

use super::*;

/// The folder that holds `bubble-cli.exe` and `solution.exe`.
fn programs() -> PathBuf {
    std::env::var_os("WINDOWS_PROGRAMS").expect("run .ci/other-systems").into()
}

fn wine() -> System {
    System { launcher: &["wine"], program: programs().join("bubble-cli.exe") }
}

/// What `stress` finds in `solution.exe`, which does as `behaviour` says.
fn stress(options: &str, behaviour: &str) -> Value {
    let call = format!("stress --seed 1 --json {options} -- ./solution {behaviour}");
    let done = wine().run(&programs(), &call);
    done.objects().pop().unwrap_or_else(|| panic!("{done:?}"))
}

#[track_caller]
fn assert_found(found: &Value, verdict: &str, phrase: &str) {
    assert!(found["verdict"] == verdict && found["notes"].to_string().contains(phrase), "{found}");
}

#[test]
#[ignore = "needs Wine"]
fn every_command_runs() {
    wine().assert_same_as_native();
}

#[test]
#[ignore = "needs Wine"]
fn wildcards_are_expanded_in_paths_but_not_in_other_values() {
    let folder = folder_of_inputs();
    let done = wine().run(folder.path(), "validate pack-*.json level?.txt");
    assert_eq!(done, System::native(&[]).run(folder.path(), "validate pack-v1.json levels.txt"));

    fs::write(folder.path().join("stars.txt"), "4x3 alternating\nr * r\n").unwrap();
    let call = "rate stars.txt --games 1 --stone *";
    let done = wine().run(folder.path(), call);
    assert_eq!((done.code, &done), (0, &System::native(&[]).run(folder.path(), call)));
}

#[test]
#[ignore = "needs Wine"]
fn nul_takes_any_output() {
    let folder = tempfile::tempdir().unwrap();
    for call in ["render --output NUL", "render --format svg --output nul"] {
        assert_eq!(
            wine().run(folder.path(), call),
            Run { code: 0, out: "".into(), err: "".into() }
        );
    }
    assert!(files_in(folder.path()).is_empty());
}

#[test]
#[ignore = "needs Wine"]
fn a_right_solution_passes_even_if_it_leaves_a_helper() {
    for behaviour in ["right", "helper"] {
        let found = stress("--timeout 60 --input -", behaviour);
        assert_eq!((&found["verdict"], &found["notes"]), (&json!("ok"), &json!([])), "{found}");
    }
}

#[test]
#[ignore = "needs Wine"]
fn a_wrong_solution_gets_its_mistake() {
    assert_eq!(stress("--timeout 60", "wrong")["mistakes"], json!(["parity-swapped"]));
}

#[test]
#[ignore = "needs Wine"]
fn an_endless_solution_is_stopped() {
    assert_found(
        &stress("--timeout 5", "endless"),
        "timeout",
        "answers every case, and then runs on",
    );
}

#[test]
#[ignore = "needs Wine"]
fn a_crash_is_read_from_its_exit_code() {
    assert_found(&stress("--timeout 60", "bad-address"), "crash", "-fsanitize");
    assert_found(&stress("--timeout 60", "large-array"), "crash", "the stack ran out");
}
