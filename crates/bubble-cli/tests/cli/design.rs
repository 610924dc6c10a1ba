use crate::*;

/// The casual bot's games are quick.
fn design(flags: &str) -> Run {
    let args: Vec<&str> = "design --bot casual".split(' ').chain(flags.split(' ')).collect();
    run(&args, "")
}

fn levels(pack: &str) -> Vec<Value> {
    serde_json::from_str::<Value>(pack).unwrap()["levels"].as_array().unwrap().clone()
}

#[test]
fn the_pack_is_valid_has_pars_and_is_the_same_on_any_number_of_threads() {
    let made = design("--levels 5 --median 6-10 --threads 1");
    assert!(made.code == 0 && !made.err.contains("warning"), "{made:?}");
    assert_eq!(design("--levels 5 --median 6-10 --threads 3"), made);
    let other = design("--levels 1 --median 6 --seed 2");
    assert_ne!(levels(&other.out)[0]["board"], levels(&made.out)[0]["board"]);

    let checked = run(&["validate"], &made.out);
    assert!(checked.code == 0 && !checked.err.contains("warning"), "{checked:?}");
    let ratings =
        run(&["rate", "--json", "--bot", "casual", "--games", "300"], &made.out).objects();
    assert_eq!(ratings.len(), 5);
    for (rating, target) in ratings.iter().zip([6, 7, 8, 9, 10]) {
        assert!(rating["par"].is_u64() && rating["name"].is_string(), "{rating}");
        assert!(rating["median"].as_u64().unwrap().abs_diff(target) <= 1, "{rating}");
    }
}

#[test]
fn targets_can_be_lists_and_falling_ranges() {
    for (flags, medians, win_rates) in [
        ("--median 7,16,11 --win-rate 95,50,75", [7, 16, 11], [95, 50, 75]),
        ("--levels 3 --median 16-6 --win-rate 60%-90%", [16, 11, 6], [60, 75, 90]),
    ] {
        let pack = design(flags).out;
        let rate = ["rate", "--json", "--bot", "casual", "--games", "400"];
        let limited = run(&rate, &pack).objects();
        let unlimited = run(&[&rate[..], &["--shot-limit", "0"]].concat(), &pack).objects();
        assert_eq!(limited.len(), 3);
        for level in 0..3 {
            let (median, won) = (&unlimited[level]["median"], &limited[level]["won"]);
            assert!(median.as_u64().unwrap().abs_diff(medians[level]) <= 2, "{flags}: {median}");
            assert!((won.as_u64().unwrap() / 4).abs_diff(win_rates[level]) <= 10, "{flags}: {won}");
        }
    }
}

#[test]
fn targets_are_recorded_and_shown_beside_what_was_achieved() {
    let made = design("--median 7,12 --win-rate 90,55");
    let rows: Vec<Vec<&str>> =
        made.err.lines().skip(2).map(|row| row.split_whitespace().collect()).collect();
    assert_eq!(rows.len(), 2, "{made:?}");
    for ((level, row), (median, win_rate)) in
        levels(&made.out).iter().zip(rows).zip([(7, 90), (12, 55)])
    {
        assert_eq!(level["tuning"], serde_json::json!({"bot": "casual", "win_rate": win_rate}));
        let number = |column: usize| row[column].trim_end_matches('%').parse::<u64>().unwrap();
        assert_eq!((number(2), number(5)), (median, win_rate));
        assert!(number(1).abs_diff(median) <= 1 && number(4).abs_diff(win_rate) <= 8, "{row:?}");
        assert_eq!(level["rules"]["shot_limit"], number(3));
        assert_eq!(level["name"], row[6..].join(" "));
    }
    let check = run(&["tune", "--check", "--seed", "7"], &made.out);
    assert_eq!(check.code, 0, "{check:?}");
    assert_eq!(levels(&design("--levels 1 --median 4").out)[0].get("tuning"), None);
}

#[test]
fn the_field_the_colours_and_the_rules_reach_the_pack() {
    let made = design(
        "--levels 1 --median 16 --size 11x9 --layout equal --colours 4 --swap --stone # --win-rate 70",
    );
    let level = &levels(&made.out)[0];
    assert_eq!(level["board"][0], "11x9 equal");
    assert!(level["board"].to_string().contains('#'), "{level}");
    let rules = &level["rules"];
    assert!(
        rules["may_swap"] == true && rules["stones"] == "#" && rules["shot_limit"].is_u64(),
        "{level}"
    );
    assert_eq!(run(&["rate", "--json", "--games", "0"], &made.out).objects()[0]["colours"], 4);
}

#[test]
fn levels_for_modern_rules_are_valid_and_on_target() {
    for (median, size, rules) in [
        (24, "36x8", "--visible-rows 12 --stone P --goal-collect P"),
        (10, "12x8", "--goal-collect 3"),
        (14, "12x8", "--goal-top-row 5 --random ? --palette rgby --deal palette"),
    ] {
        let made = design(&format!("--levels 1 --median {median} {rules}"));
        assert!(made.code == 0 && !made.err.contains("warning"), "{rules}: {made:?}");
        assert!(levels(&made.out)[0]["board"][0].as_str().unwrap().starts_with(size));
        assert_eq!(run(&["validate"], &made.out).code, 0, "{rules}");
        let rated = run(&["rate", "--json", "--bot", "casual", "--games", "200"], &made.out);
        let reached = rated.objects()[0]["median"].as_u64().unwrap();
        assert!(reached.abs_diff(median) <= 2, "{rules}: {reached}");
    }
}

#[test]
fn a_target_out_of_reach_is_a_warning_and_the_nearest_level_is_written() {
    let made = design("--levels 1 --median 400");
    made.assert_fails(0, "level 1: a median of 400 was not reached");
    assert_eq!(levels(&made.out).len(), 1);
}

#[test]
fn the_output_is_replaced_only_by_a_whole_pack() {
    let (_folder, path) = scratch("pack.json");
    let old = r#"{"version": 1, "levels": []}"#;
    std::fs::write(&path, old).unwrap();
    let to_file =
        |flags: &[&str]| run(&[&["design", "--levels", "1", "-o", &path], flags].concat(), "");
    to_file(&["--size", "3x3", "--colours", "9"])
        .assert_fails(1, "level 1: no level with so many colours");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), old);
    let made = to_file(&["--median", "3"]);
    assert_eq!((made.code, made.out.as_str()), (0, ""));
    assert_eq!(levels(&std::fs::read_to_string(&path).unwrap()).len(), 1);
}

#[test]
fn a_wrong_call_says_what_is_expected() {
    for median in ["0", "6-", "6.5", "1001", "6,", "6,0", "6-9,12"] {
        design(&format!("--median {median}")).assert_fails(2, "from 1 to 1000, a range");
    }
    design("--win-rate 50,101").assert_fails(2, "from 1 to 100, a range");
    design("--levels 4 --median 6,9").assert_fails(2, "different numbers of levels, 4 and 2");
    design("--median 6,9 --win-rate 9,8,7").assert_fails(2, "--median and --win-rate ask");
    design("--levels 4 --median 6-24 --shot-limit 15")
        .assert_fails(2, "a median of 24 shots is usually lost under a shot limit of 15");
    design("--goal-top-row 9").assert_fails(2, "more cells than the top row has");
    design("--visible-rows 4").assert_fails(2, "a scroll gap that leaves no bubble on screen");
    design("--palette rg").assert_fails(2, "the palette has 2 colours");
    design("--levels 0").assert_fails(2, "--levels");
    design("--colours 27").assert_fails(2, "from 1 to 26");
    design("--size 60x60").assert_fails(2, "too large to rate");
    design("--win-rate 80 --shot-limit 20").assert_fails(2, "give one of them");
}
