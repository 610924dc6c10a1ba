//! The search for levels that meet their targets.

use std::collections::BTreeSet;
use std::ops::Range;

use bubble_core::{Grid, Layout, Pos, Pressure};
use bubble_kit::Level;
use bubble_kit::design::{DesignError, Designed, Designer, PackSpec, Target, evenly_spaced};
use bubble_kit::rate::{Bot, Player, Playthrough, SearchError, Searcher, Settings};

fn grid(rows: usize, cols: usize) -> Grid {
    Grid::new(rows, cols, Layout::Alternating).unwrap()
}

fn outline(level: &Level) -> BTreeSet<Pos> {
    level.iter().map(|(pos, _)| pos).collect()
}

/// A pack for the casual bot, whose games are quick.
fn casual(levels: usize, low: u32, high: u32) -> PackSpec {
    let settings = Settings { bot: Bot::Casual, ..Settings::default() };
    let targets = evenly_spaced(low.into(), high.into(), levels).map(Target::median).collect();
    PackSpec { targets, settings, ..PackSpec::default() }
}

fn first_level(spec: &PackSpec, player: &mut impl Player) -> Result<Designed, DesignError> {
    Designer::new(spec.clone()).unwrap().searches().remove(0).run(player)
}

fn pack(spec: &PackSpec) -> Vec<Level> {
    let (mut designer, mut searcher) =
        (Designer::new(spec.clone()).unwrap(), Searcher::new(spec.settings));
    while let Some(search) = designer.searches().into_iter().next() {
        designer.keep(search.run(&mut searcher).unwrap().level);
    }
    designer.into_levels()
}

/// Records the number of each game that the search plays.
struct Recorder {
    searcher: Searcher,
    games: Vec<u32>,
}

impl Recorder {
    fn new(spec: &PackSpec) -> Self {
        Self { searcher: Searcher::new(spec.settings), games: Vec::new() }
    }
}

impl Player for Recorder {
    fn playthroughs(
        &mut self,
        settings: Settings,
        level: &Level,
        numbers: Range<u32>,
    ) -> Result<Vec<Playthrough>, SearchError> {
        assert!(numbers.len() <= 8, "a step should be short");
        self.games.extend(numbers.clone());
        self.searcher.playthroughs(settings, level, numbers)
    }
}

#[test]
fn a_stone_that_is_a_digit_takes_no_colours_place() {
    let mut spec = PackSpec { colours: 4..=4, ..casual(1, 9, 9) };
    spec.rules.stones.insert(b'0');
    assert_eq!(pack(&spec)[0].colours(), b"1234");
}

#[test]
fn a_pack_is_true_to_its_targets_and_varied() {
    let spec = casual(10, 8, 17);
    let levels = pack(&spec);
    let mut searcher = Searcher::new(Settings { seed: 77, ..spec.settings });
    let on_target = levels.iter().enumerate().filter(|(index, level)| {
        let (median, target) =
            (searcher.tally(level, 0..300).unwrap().median(), spec.targets[*index].median);
        (median.unwrap() as f64 - target).abs() <= (target / 10.0).max(1.0)
    });
    assert!(on_target.count() >= 9);

    let outlines: BTreeSet<_> = levels.iter().map(outline).collect();
    let names: BTreeSet<_> = levels.iter().filter_map(|level| level.name.as_ref()).collect();
    assert_eq!((outlines.len(), names.len()), (10, 10));
    let mirror = |pos: &Pos| Pos::new(pos.row, spec.grid.row_len(pos.row) - 1 - pos.col);
    let mirrored =
        outlines.iter().filter(|cells| cells.iter().all(|pos| cells.contains(&mirror(pos))));
    assert!(mirrored.count() >= 4);
}

#[test]
fn the_targets_run_evenly() {
    assert!(evenly_spaced(6.0, 16.0, 5).eq([6.0, 8.5, 11.0, 13.5, 16.0]));
    assert!(evenly_spaced(24.0, 12.0, 3).eq([24.0, 18.0, 12.0]));
    assert!(evenly_spaced(6.0, 16.0, 1).eq([6.0]));
}

#[test]
fn the_pack_does_not_depend_on_the_order_of_the_work_or_on_a_searchers_own_settings() {
    let spec = casual(5, 4, 6);
    let own_settings = Settings { seed: 5, ..Settings::default() };
    let (mut designer, mut searcher) =
        (Designer::new(spec.clone()).unwrap(), Searcher::new(own_settings));
    for _ in 0..2 {
        let mut found = Vec::new();
        for mut search in designer.searches().into_iter().rev() {
            found.extend((0..).find_map(|_| search.step(&mut searcher).unwrap()));
        }
        for designed in found.into_iter().rev() {
            designer.keep(designed.level);
        }
    }
    assert_eq!(designer.into_levels(), pack(&spec));
    assert_eq!(searcher.settings, own_settings);
}

#[test]
fn no_name_repeats_or_is_a_reserved_one() {
    let mut level = Level::from_fn(grid(12, 8), |_| None).unwrap();
    level.name = Some("Owl".into());
    let mut designer = Designer::new(PackSpec::default()).unwrap();
    let mut earlier = level.clone();
    earlier.name = Some("Lost Owl".into());
    designer.follow(&[earlier]);
    let names: BTreeSet<_> =
        (0..200).filter_map(|_| designer.keep(level.clone()).name.clone()).collect();
    assert_eq!(names.len(), 200);
    assert!(
        names.contains("Quiet Owl") && names.contains("Quiet Owl 2") && !names.contains("Lost Owl")
    );
}

#[test]
fn no_game_is_played_twice_or_is_one_that_a_rating_plays() {
    let spec = casual(1, 12, 12);
    let mut recorder = Recorder::new(&spec);
    first_level(&spec, &mut recorder).unwrap();
    assert!(recorder.games.len() >= 200 && recorder.games[0] > 1_000_000);
    assert!(recorder.games.is_sorted_by(|one, next| one < next));
}

#[test]
fn a_win_rate_sets_the_limit_and_the_median_is_that_without_it() {
    let spec = PackSpec {
        targets: vec![Target { median: 15.0, win_rate: Some(60.0) }],
        ..casual(1, 15, 15)
    };
    let mut level = pack(&spec).remove(0);
    let limit = level.rules.shot_limit.unwrap() as usize;
    let mut searcher = Searcher::new(spec.settings);
    assert!(searcher.par(&level).unwrap().shots().is_some());
    level.rules.shot_limit = None;
    let tally = searcher.tally(&level, 0..1000).unwrap();
    assert!(tally.median().unwrap().abs_diff(15) <= 1);
    assert!(tally.won_within(limit) > 520 && tally.won_within(limit - 1) < 680, "{tally:?}");
}

#[test]
fn with_new_rows_a_level_is_on_target() {
    let mut spec = casual(1, 4, 4);
    spec.rules.pressure = Pressure::NewRow;
    let level = pack(&spec).remove(0);
    let tally = Searcher::new(spec.settings).tally(&level, 0..200).unwrap();
    assert!(level.rules.has_new_rows() && tally.median().unwrap().abs_diff(4) <= 1, "{tally:?}");
}

#[test]
fn a_target_out_of_reach_soon_gives_the_nearest_level() {
    let spec = casual(1, 500, 500);
    let mut recorder = Recorder::new(&spec);
    let designed = first_level(&spec, &mut recorder).unwrap();
    assert!((30..150).contains(&designed.median), "{designed:?}");
    let shortfall = designed.shortfall().unwrap();
    assert!(
        shortfall.contains("500") && shortfall.ends_with(&format!("{} shots", designed.median))
    );
    assert!(recorder.games.len() < 1500, "{} games", recorder.games.len());
}

#[test]
fn a_search_that_finds_no_level_names_the_obstacle() {
    let error = |spec: PackSpec| first_level(&spec, &mut Searcher::new(spec.settings)).unwrap_err();
    let spec = casual(1, 10, 10);
    let too_large = DesignError::Search(SearchError::TooLarge { max_rows: 22 });
    assert_eq!(error(PackSpec { grid: grid(60, 60), ..spec.clone() }), too_large);
    assert_eq!(
        error(PackSpec { grid: grid(3, 3), colours: 9..=9, ..spec.clone() }),
        DesignError::NoRoom
    );
    assert_eq!(error(PackSpec { colours: 0..=0, ..spec.clone() }), DesignError::NoRoom);

    let mut rules = spec.rules;
    rules.min_group = 200;
    assert_eq!(error(PackSpec { rules, ..spec.clone() }), DesignError::TooFewWins(50.0));
}

#[test]
fn under_a_shot_limit_a_level_is_usually_won_or_is_refused() {
    let limited = |median, limit| {
        let mut spec = casual(1, median, median);
        spec.rules.shot_limit = Some(limit);
        spec
    };
    let refusal = DesignError::MedianAboveLimit { median: 16.0, shot_limit: 15 };
    assert_eq!(Designer::new(limited(16, 15)).err(), Some(refusal));

    // No level with six colours is this easy, so the nearest one would almost never be won.
    let spec = PackSpec { colours: 6..=6, ..limited(2, 2) };
    let outcome = first_level(&spec, &mut Searcher::new(spec.settings));
    assert_eq!(outcome, Err(DesignError::LimitTooTight(2)));

    for median in [6, 14] {
        let spec = limited(median, median);
        let tally = Searcher::new(spec.settings).tally(&pack(&spec)[0], 0..500).unwrap();
        assert!(tally.won() >= 220, "median {median}: {tally:?}");
    }
}
