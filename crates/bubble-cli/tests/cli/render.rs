use std::collections::BTreeSet;
use std::fs;

use crate::*;

#[test]
fn plain_text_keeps_every_mark() {
    let expected = r"Case 2: 5 popped + 3 dropped = 8
 odd  1   2   3
even    1   2
     ===========
  1  *a* *a* *a*
  2    (b) *a*
  3  (b) (b) [a]
     [x] shot   *x* popped   (x) dropped   . empty
";
    assert_eq!(run(&["render", "--case", "2"], SAMPLE).out, expected);
}

#[test]
fn the_board_alone_gives_nothing_away() {
    for format in ["text", "svg"] {
        let out = run(&["render", "--show", "board", "--format", format], SAMPLE).out;
        assert!(out.contains("the shot is at row 3, column 3"));
        assert!(
            !["#popped", "#dropped", " pop", "*", "(b)"].iter().any(|hint| out.contains(hint)),
            "{out}"
        );
    }
}

#[test]
fn broken_promises_are_drawn() {
    let done = run(&["render", "testdata/broken-promises.in"], "");
    assert_eq!(done.code, 0);
    for part in [
        "a group of 1: nothing pops (2 already floating)",
        "~c~ ~c~",
        "(b) (c)",
        "empty cell",
        "[.]",
    ] {
        assert!(done.out.contains(part), "{part} in {}", done.out);
    }
}

#[test]
fn colour_is_used_only_when_wanted() {
    let has_colour = |args: &[&str], vars: &[(&str, &str)]| {
        finish(command(args).envs(vars.to_vec()), SAMPLE).out.contains('\u{1b}')
    };
    assert!(!has_colour(&["render"], &[]));
    assert!(has_colour(&["render"], &[("CLICOLOR_FORCE", "1")]));
    assert!(!has_colour(&["render"], &[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
    assert!(!has_colour(&["--color", "never", "render"], &[("CLICOLOR_FORCE", "1")]));
    assert!(has_colour(&["render", "--color", "always"], &[("NO_COLOR", "1")]));
}

#[test]
fn svg_is_one_picture_that_stands_alone() {
    let (_folder, path) = scratch("out.SVG");
    let rainbow = run(&["gen", "--shape", "rainbow", "--size", "6x6", "--cases", "1"], "").out;
    assert_eq!(
        run(&["render", "--output", &path], format!("<Title> & co\n{SAMPLE}{rainbow}")).code,
        0
    );
    let text = fs::read_to_string(path).unwrap();
    let svg = roxmltree::Document::parse(&text).unwrap();

    let ids: BTreeSet<&str> = svg.descendants().filter_map(|node| node.attribute("id")).collect();
    let uses: Vec<&str> = svg
        .descendants()
        .filter_map(|node| node.attribute(("http://www.w3.org/1999/xlink", "href")))
        .collect();
    assert!(uses.iter().all(|link| ids.contains(&link[1..])));
    assert_eq!(uses.iter().filter(|link| link.starts_with("#bubble-")).count(), 3 + 8 + 8 + 7 + 33);
    let bubbles = svg
        .descendants()
        .filter(|node| node.attribute("id").is_some_and(|id| id.starts_with("bubble-")));
    let fills: BTreeSet<_> =
        bubbles.map(|bubble| bubble.first_child().unwrap().attribute("fill")).collect();
    assert_eq!(fills.len(), 26);
}

#[test]
fn a_pack_is_laid_out_as_a_grid_whose_cards_do_not_overlap() {
    let level = |number: usize| {
        let name = "Long ".repeat(number % 3 * 5);
        serde_json::json!({"name": name + "name", "board": ["12x8 alternating", "a a a b b b c c"]})
    };
    let pack = serde_json::json!({"version": 1, "levels": Vec::from_iter((0..40).map(level))});
    let text = run(&["render", "--format", "svg"], pack.to_string()).out;
    let svg = roxmltree::Document::parse(&text).unwrap();
    let size = |node: roxmltree::Node| {
        ["width", "height"].map(|name| node.attribute(name).unwrap().parse::<f64>().unwrap())
    };
    let [width, height] = size(svg.root_element());
    assert!((1.0..2.5).contains(&(width / height)), "{width} by {height}");

    let cards = svg.root_element().children().filter(|node| node.has_tag_name("g"));
    let boxes = Vec::from_iter(cards.map(|card| {
        let corner = card.attribute("transform").unwrap().split(['(', ' ', ')']);
        let corner = Vec::from_iter(corner.filter_map(|word| word.parse::<f64>().ok()));
        let [width, height] = size(card.first_element_child().unwrap());
        [corner[0], corner[1], corner[0] + width, corner[1] + height]
    }));
    let distinct = |side: usize| BTreeSet::from_iter(boxes.iter().map(|b| b[side] as u64)).len();
    assert_eq!((boxes.len(), distinct(0) * distinct(1)), (40, 40));
    for (index, one) in boxes.iter().enumerate() {
        assert!(one[2] <= width && one[3] <= height);
        assert!(boxes[index + 1..].iter().all(|later| later[0] > one[2] || later[1] > one[3]));
    }
}

#[test]
fn a_failed_run_leaves_the_output_as_it_was() {
    let (folder, path) = scratch("out.svg");
    fs::write(&path, FIRST).unwrap();
    run(&["render", "--output", &path, "--case", "5"], SAMPLE).assert_fails(2, "has 4 cases");
    run(&["render", "--output", &path, "--format", "text"], format!("{SAMPLE}2 2\n"))
        .assert_fails(1, "header");
    run(&["render", "--output", &path, &path], "").assert_fails(2, "is the input");
    assert_eq!(fs::read_to_string(path).unwrap(), FIRST);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn levels_are_drawn() {
    let out = run(&["render", "testdata/levels.txt", "--case", "2"], "").out;
    assert!(
        out.starts_with("Level 2: 10 bubbles\n")
            && out.contains("  4     .   .   0   4   0   .   .\n"),
        "{out}"
    );
}

#[test]
fn one_case_is_doubted_for_an_extra_row_and_for_nothing_later() {
    for command in ["render", "aim"] {
        run(&[command, "--case", "1"], format!("{FIRST}\r\nbb\n")).assert_fails(1, "extra row");
        assert_eq!(run(&[command, "--case", "1"], format!("{FIRST}2 2 1 1\nAA\n")).err, "");
    }
}

#[test]
fn the_search_numbers_each_cell_with_its_wave() {
    let rows = |case: &str| {
        let out = run(&["render", "--show", "search", "--case", case], SAMPLE).out;
        out.lines()
            .skip(4)
            .take(3)
            .map(|line| line.split_whitespace().skip(1).collect())
            .collect::<Vec<String>>()
    };
    assert_eq!(rows("2"), ["*a3**a2**a2*", "(b)*a1*", "(b)(b)[a0]"]);
    assert_eq!(rows("3"), ["a0a0a0", "*b1*a1", "[b0]*b1*a2"]);
    // With no pop there is no second search.
    assert_eq!(rows("4"), ["aaa", ".a", "aa[b0]"]);
}

#[test]
fn cases_are_picked_by_lists_and_ranges() {
    let out = run(&["render", "--case", "4, 1-2,2"], SAMPLE).out;
    let numbers: Vec<_> =
        out.lines().filter_map(|line| line.strip_prefix("Case ")?.get(..1)).collect();
    assert_eq!(numbers, ["1", "2", "4"]);
    run(&["render", "--case", "3-5"], SAMPLE).assert_fails(2, "there is no case 5");
    for wrong in ["0", "3-1", "1,", "1-", "a", "1-2-3"] {
        run(&["render", "--case", wrong], SAMPLE).assert_fails(2, "as in 1-5,9");
    }
}

#[test]
fn on_a_large_board_what_drops_fills_its_cells() {
    for (size, has_tiles) in [("100x100", true), ("100x9", true), ("9x9", false)] {
        let file = run(&["gen", "--shape", "thread", "--size", size, "--cases", "1"], "").out;
        assert_eq!(
            run(&["render", "--format", "svg"], file).out.contains("#dropped-tile"),
            has_tiles
        );
    }
}

#[test]
fn a_level_shows_its_screen_its_goal_and_its_random_cells() {
    let rules = "--visible-rows 3 --scroll-gap 1 --random ? --goal-top-row 2 --goal-collect g";
    let args: Vec<_> = ["render"].into_iter().chain(rules.split(' ')).collect();
    let picture = "\
Level 1: 7 bubbles; goal: open 2 top cells, collect g
 odd  1   2   3
even    1   2
     ===========
  1   r   r  |?|
     ----------- top of the screen
  2     g   g
  3   r   .   r
  4     .   .
     |x| random   . empty
";
    let done = run(&args, "30x3 alternating\nr r ?\ng g\nr . r\n");
    assert_eq!(done.out.trim_end(), picture.trim_end());
}
