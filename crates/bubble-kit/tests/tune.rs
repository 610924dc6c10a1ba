//! The sequential test, on simulated games whose true win rates are known, and the rewriting of a pack.

use std::ops::Range;

use bubble_core::Pos;
use bubble_kit::Level;
use bubble_kit::level::{Bot, Tuning, WinRate};
use bubble_kit::pack_text::rewrite_pack;
use bubble_kit::rate::{AimedShot, Ending, Player, Playthrough, SearchError, Settings};
use bubble_kit::read::read_all;
use bubble_kit::rng::StableRng;
use bubble_kit::tune::{TuneReport, Tuner, Verdict};

/// Wins the percentage of its games at index `i` within `i + 1` shots, and loses the rest.
struct Simulated(Vec<usize>);

impl Simulated {
    /// The win rate rises by `step` points with each shot, up to `most`.
    fn rising(step: usize, most: usize) -> Self {
        Self((step..=most).step_by(step).collect())
    }
}

impl Player for Simulated {
    fn playthroughs(
        &mut self,
        settings: Settings,
        _: &Level,
        numbers: Range<u32>,
    ) -> Result<Vec<Playthrough>, SearchError> {
        let shot = AimedShot { colour: b'r', angle: 0.0, cell: Pos::default(), swaps: false };
        let mut rng = StableRng::new(settings.seed, numbers.start.into());
        let play = |_| {
            let luck = rng.below(100);
            let shots = self.0.partition_point(|&won| won <= luck) + 1;
            let ending = if shots <= self.0.len() { Ending::Won } else { Ending::Lost };
            Playthrough { seed: 0, shots: vec![shot; shots], ending, nodes: 0 }
        };
        Ok(numbers.map(play).collect())
    }
}

fn level(limit: Option<u32>, target: f64) -> Level {
    let mut level: Level = serde_json::from_str(r#"{"board": ["4x2 equal", "r r"]}"#).unwrap();
    level.rules.shot_limit = limit;
    level.tuning = Some(Tuning { bot: Bot::Casual, win_rate: WinRate::rounded(target) });
    level
}

fn tune(player: &mut Simulated, limit: Option<u32>, target: f64, seed: u64) -> TuneReport {
    Tuner::new(&level(limit, target), seed).run(player)
}

/// On how many of `seeds` seeds a check fails.
fn alarms(player: &mut Simulated, limit: u32, target: f64, seeds: u64) -> usize {
    let level = level(Some(limit), target);
    (0..seeds).filter(|&seed| Tuner::for_check(&level, seed).run(player).fails_check()).count()
}

#[test]
fn a_level_at_the_edge_of_the_tolerance_passes() {
    for target in [45.0, 55.0] {
        assert_eq!(alarms(&mut Simulated::rising(5, 100), 10, target, 50), 0);
    }
    assert_eq!(alarms(&mut Simulated::rising(5, 100), 19, 100.0, 50), 0);
}

#[test]
fn a_drift_of_twelve_points_is_caught() {
    for (limit, target) in [(10, 38.0), (10, 62.0), (20, 88.0), (17, 97.0), (1, 17.0)] {
        assert_eq!(alarms(&mut Simulated::rising(5, 100), limit, target, 50), 50, "{target}");
    }
}

#[test]
fn the_nearest_limit_is_on_target_however_far_it_is() {
    let coarse = &mut Simulated(vec![30, 30, 90, 100]);
    // At a target of 60%, both 30% and 90% are as near as can be.
    for (limit, target) in [(1, 50.0), (2, 50.0), (3, 70.0), (2, 60.0), (3, 60.0), (1, 5.0)] {
        assert_eq!(alarms(coarse, limit, target, 10), 0, "{limit} {target}");
    }
    assert_eq!(tune(coarse, Some(1), 70.0, 1).new_limit, Some(3));
    assert_eq!(tune(coarse, Some(3), 50.0, 1).new_limit, Some(1));
}

#[test]
fn a_new_limit_is_near_the_target_and_then_stays() {
    let player = &mut Simulated::rising(4, 100);
    for (seed, target) in (10..90).step_by(2).map(|percent| (percent, percent as f64)) {
        let limit = tune(player, None, target, seed).new_limit;
        assert!((4.0 * f64::from(limit.unwrap()) - target).abs() <= 6.0, "{limit:?} {target}");
        let again = tune(player, limit, target, seed);
        assert_eq!((again.verdict, again.new_limit), (Verdict::OnTarget, limit));
    }
}

#[test]
fn a_limit_that_allows_no_win_is_never_kept_or_chosen() {
    let report = tune(&mut Simulated(vec![0, 0, 90]), Some(2), 10.0, 1);
    assert_eq!((report.verdict, report.new_limit), (Verdict::OffTarget, Some(3)));

    let never = tune(&mut Simulated(Vec::new()), Some(2), 10.0, 1);
    assert!(matches!(never.verdict, Verdict::Unrated(_)) && never.new_limit == Some(2));
}

#[test]
fn a_target_out_of_reach_gets_the_best_limit_and_a_message() {
    let player = &mut Simulated::rising(10, 50);
    let short = tune(player, Some(3), 80.0, 1);
    assert!(short.fails_check() && short.needs_an_edit() && short.new_limit == Some(5));
    let best = tune(player, Some(5), 80.0, 1);
    assert_eq!(best.verdict, Verdict::OutOfReach);
    assert!(best.message().unwrap().starts_with("cannot reach its target"));
}

#[test]
fn a_fresh_limit_is_found_even_if_none_would_do() {
    let report = Tuner::for_new_limit(&level(None, 95.0), 1).run(&mut Simulated::rising(5, 100));
    assert_eq!(report.new_limit, Some(19));
}

/// Gives the only level of a pack a limit of 7 and a target of 60%.
fn rewritten(before: &str, after: &str) -> Option<String> {
    let pack = |level| format!("\u{feff}{{ \"levels\" : [\r\n{level} ], \"version\": 1.0}}\r\n");
    let mut tuned = read_all(pack(before).as_bytes()).pack.levels.remove(0);
    (tuned.rules.shot_limit, tuned.tuning) = (Some(7), level(None, 60.0).tuning);
    let text = rewrite_pack(&pack(before), &[(0, tuned.clone())])?;
    assert_eq!(text, pack(after));
    // The same level cannot be written into a pack whose board has changed.
    assert_eq!(rewrite_pack(&pack(before).replace("r r", "r g"), &[(0, tuned)]), None);
    Some(text)
}

#[test]
fn rewriting_changes_no_other_byte() {
    let board = r#""board":["4x2 equal","r r"]"#;
    let tuning = r#""tuning": {"bot": "casual", "win_rate": 60}"#;
    for (before, after) in [
        ("{B}", r#"{B, "rules": {"shot_limit": 7}, T}"#),
        (r#"{"rules": null, "tuning": null,B}"#, r#"{"rules": {"shot_limit": 7}, T,B}"#),
        (
            "{\"rules\": {\r\n\t\"min_group\": 3.0\r\n}, T, B}",
            "{\"rules\": {\r\n\t\"min_group\": 3.0,\r\n\t\"shot_limit\": 7\r\n}, T, B}",
        ),
        (
            r#"{"x":{"shot_limit":1e2},"rules":{"shot_limit" :12.0 },"tuning":{"win_rate":60.0},B}"#,
            r#"{"x":{"shot_limit":1e2},"rules":{"shot_limit" :7 },"tuning":{"win_rate":60.0, "bot": "casual"},B}"#,
        ),
    ] {
        let [before, after] = [before, after].map(|it| it.replace('B', board).replace('T', tuning));
        assert!(rewritten(&before, &after).is_some(), "{before}");
    }
    assert_eq!(rewritten(&format!(r#"{{"tuning": "my own", {board}}}"#), ""), None);
}
