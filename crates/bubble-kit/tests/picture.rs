//! Scenes that no file can hold.

use std::collections::BTreeSet;

use bubble_core::{Board, Geometry, Grid, Layout, Pos, Rules};
use bubble_kit::picture::svg::{self, Card};
use bubble_kit::picture::{Scene, text};
use roxmltree::Document;

const HREF: (&str, &str) = ("http://www.w3.org/1999/xlink", "href");

fn ids(svg: &str) -> Vec<String> {
    let svg = Document::parse(svg).unwrap();
    svg.descendants().filter_map(|node| node.attribute("id")).map(String::from).collect()
}

fn bubble_centres(svg: &str) -> Vec<(f64, f64)> {
    let svg = Document::parse(svg).unwrap();
    let uses = svg
        .descendants()
        .filter(|node| node.attribute(HREF).is_some_and(|link| link.starts_with("#bubble")));
    uses.map(|node| ["x", "y"].map(|name| node.attribute(name).unwrap().parse().unwrap()).into())
        .collect()
}

#[test]
fn any_colour_and_any_words_stay_text() {
    let grid = Grid::new(2, 128, Layout::Equal).unwrap();
    let mut scene = Scene::new(
        &Board::<2, 128>::from_fn(grid, |pos| Some((pos.row * 128 + pos.col) as u8)).unwrap(),
        &Rules::default(),
    );
    scene.title = "</text><script>&\"".into();
    scene.caption = "\u{1b}[2J\0\u{ffff}".into();

    let drawn = svg::draw(&scene);
    let svg = Document::parse(&drawn).unwrap();
    let words: Vec<&str> = svg.descendants().filter_map(|node| node.text()).collect();
    assert!(["</text><script>&\"", "<", "&", "00", "ff"].iter().all(|word| words.contains(word)));
    let ids = ids(&drawn);
    assert_eq!(
        ids.iter().filter(|id| id.starts_with("bubble")).collect::<BTreeSet<_>>().len(),
        256
    );
    assert!(ids.concat().chars().all(|c| c.is_ascii_alphanumeric() || c == '-'));
    assert!(
        text::draw(&scene, false).chars().all(|c| c == '\n' || c == ' ' || c.is_ascii_graphic())
    );
}

#[test]
fn every_layout_is_drawn_inside_its_card_with_its_spare_row() {
    let grids = [Layout::Alternating, Layout::Equal].map(|layout| Grid::new(3, 9, layout).unwrap());
    for grid in grids.into_iter().flat_map(|grid| [grid, grid.flipped()]) {
        let mut board = Board::<3, 9>::from_fn(grid, |_| Some(b'a')).unwrap();
        board.place(Pos::new(3, 1), b'b').unwrap();
        let scene = Scene::new(&board, &Rules::default());
        let (card, centres) = (Card::new(&scene), bubble_centres(&svg::draw(&scene)));

        assert!(board.bubbles().iter().map(|pos| card.centre(pos)).eq(centres.iter().copied()));
        assert!(centres.iter().all(|&(x, y)| x + 30.0 < card.size().0 && y + 20.0 < card.size().1));
        let step = card.centre(Pos::new(1, 0)).0 - card.centre(Pos::new(0, 0)).0;
        assert_eq!(step, if grid.is_indented(0) { -20.0 } else { 20.0 });
    }
}

#[test]
fn a_flipped_board_has_its_numbers_over_its_cells() {
    let grid = Grid::new(2, 3, Layout::Alternating).unwrap().flipped();
    let drawn = text::draw(
        &Scene::new(&Board::<2, 3>::from_fn(grid, |_| Some(b'a')).unwrap(), &Rules::default()),
        false,
    );
    let expected = [
        " odd    1   2",
        "even  1   2   3",
        "     ===========",
        "  1     a   a",
        "  2   a   a   a",
    ];
    assert_eq!(drawn.lines().skip(1).take(5).collect::<Vec<_>>(), expected);
}

#[test]
fn a_flight_is_drawn_through_its_bounces_and_two_pictures_share_no_id() {
    let board = Board::<12, 8>::new(Layout::Alternating);
    let [straight, banked] = [5.0, 60.0].map(|angle| {
        let flight = Geometry::default().shoot(&board, angle).unwrap();
        svg::draw(&Scene::of_shot("Shot".into(), &board, &Rules::default(), flight, b'a').unwrap())
    });
    let corners = |svg: &str| {
        let svg = Document::parse(svg).unwrap();
        let path = svg.descendants().find(|node| node.has_tag_name("polyline")).unwrap();
        path.attribute("points").unwrap().split(' ').count()
    };
    assert_eq!((corners(&straight), corners(&banked)), (2, 2 + 3));
    assert!(ids(&straight).iter().all(|id| !banked.contains(id)));
}
