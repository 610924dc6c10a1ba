//! A board as text.

use bubble_core::{Board, Grid, Layout};

type Small = Board<4, 4>;

#[test]
fn any_board_is_read_back_whole() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let layout = rng.choice([Layout::Alternating, Layout::Equal]).unwrap();
        let grid = Grid::new(rng.usize(1..=4), rng.usize(2..=4), layout).unwrap();
        let grid = if rng.bool() { grid.flipped() } else { grid };
        let mut board = Small::from_fn(grid, |_| None).unwrap();
        let fill = rng.u8(..);
        for pos in grid.with_spare_row().cells() {
            if rng.u8(..) < fill {
                board.place(pos, rng.u8(..)).unwrap();
            }
        }
        assert_eq!(board.to_string().parse(), Ok(board));
    }
}

#[test]
fn a_board_may_be_typed_in_many_ways() {
    let clean = "4x4 alternating\nr r . \\x2e\n g . 1";
    for typed in [
        clean,
        "rr.\\x2E\ng.1\n",
        "\u{feff}\r\n  4x4\tAlternating \r\n\r\nr  r  -  \\x2e\r\n g\u{a0}- 1\r\n- - - -\r\n",
        "r r . \\x2e\rg . 1\r",
    ] {
        assert_eq!(typed.parse::<Small>().unwrap().to_string(), clean, "{typed:?}");
    }
    assert_eq!("abcd\nefgh".parse::<Small>().unwrap().grid().layout(), Layout::Equal);
}

#[test]
fn an_error_names_its_place() {
    for (text, place, words) in [
        (" \n", (1, 1), "blank"),
        ("\n 5x4 equal", (2, 2), "from 1x2 to 4x4"),
        ("0x4 equal", (1, 1), "from 1x2 to 4x4"),
        ("4x4", (1, 4), "`alternating` or `equal`"),
        ("4x4 square", (1, 5), "`alternating` or `equal`"),
        ("4x4 equal flipped twice", (1, 19), "`flipped`"),
        ("a b c d e", (1, 9), "needs 4 cells, but has 5"),
        ("abcd\r\n\r\n a b", (3, 5), "needs 3 cells, but has 2"),
        ("a\u{a0}é c d", (1, 3), "'é' is not a cell"),
        ("abcd\u{1b}", (1, 5), "'\\u{1b}' is not a cell"),
        ("ab\\x+1d", (1, 3), "is not a cell"),
        ("1x2 equal\nab\ncd\n ef", (4, 2), "ends at row 1"),
    ] {
        let error = text.parse::<Small>().unwrap_err();
        assert_eq!((error.line(), error.column()), place, "{text:?}");
        assert!(error.to_string().contains(words), "{text:?}: {error}");
    }
}

#[test]
fn any_text_is_a_board_or_an_error() {
    let pieces =
        ["2x2", "1", "x", " equal", " flipped", "\n", "\r", " ", "\\x", "\\", "é", "a", "."];
    let (mut rng, mut boards) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..20_000 {
        let text: String = (0..rng.usize(..12)).map(|_| rng.choice(pieces).unwrap()).collect();
        if let Ok(board) = text.parse::<Board<2, 2>>() {
            boards += 1;
            assert_eq!(board.to_string().parse(), Ok(board));
        }
    }
    assert!(boards > 100, "{boards}");
}
