//! Settles the field's width and layout.

use std::collections::BTreeSet;

use bubble_core::Layout;
use serde_json::json;

use super::{Choice, Found, Step, Suggester, repeats};
use crate::game_file::form::Form;
use crate::game_file::scan::Scanned;
use crate::game_file::shape::{check_lengths, shown_by_indent, shown_by_lengths};

fn width_of(level: &Scanned<'_>) -> usize {
    level.cells().map(|cell| cell.pos.col + 1).max().unwrap_or(0)
}

impl<'a> Suggester<'a> {
    pub(super) fn settle_field(&mut self, levels: &[Found<'a>]) -> Step {
        let game = self.game.clone();
        let form = Form::new(&game)?;
        let widths = BTreeSet::from_iter(levels.iter().map(|(_, level)| width_of(level)));
        let widest = widths.last().copied().unwrap_or(0);
        let choice = |meaning| {
            vec![Choice::new(meaning, format!("--width {widest}"), json!({"width": widest}))]
        };
        let (file, first) = &levels[0];
        let mut uneven = levels
            .iter()
            .filter_map(|(file, level)| Some((file, check_lengths(&level.rows).err()?)));
        if game.width.is_some() || !(2..=bubble_core::text::MAX_SIDE).contains(&widest) {
        } else if first.positions.is_some() {
            self.ask(
                file,
                first.start(),
                "a list of cells does not show the field's width",
                choice("some level reaches the right wall"),
            );
        } else if let Some((file, fault)) = uneven.next() {
            self.ask(
                file,
                fault.offset,
                fault.cause,
                choice("a short row ends in empty cells, and is no mistake"),
            );
        } else if form.splitter.has_blank_cells && widths.len() == 1 {
            // Editors add and remove blank fields at the end of a line, which must not change the field.
            self.game.width = Some(widest);
        }
        self.ask_about_coordinates(&form, levels);

        let shown = |level: &Scanned<'_>| {
            shown_by_lengths(&level.rows)
                .filter(|&(cols, _)| self.game.width.is_none_or(|it| it == cols))
        };
        let indents = levels.iter().filter_map(|(_, it)| {
            shown(it).map(|(_, is_flipped)| is_flipped).or(shown_by_indent(&form, &it.rows))
        });
        let indents = BTreeSet::from_iter(indents);
        let open = levels.iter().filter(|(_, level)| shown(level).is_none());
        let open: Vec<_> = open
            .filter(|(_, level)| {
                level.rows.len() > 1 || levels.iter().all(|(_, it)| it.rows.len() == 1)
            })
            .collect();
        let known = game.flipped.or(indents.first().copied().filter(|_| indents.len() == 1));
        self.game.flipped = game.flipped.or(known.filter(|&is_flipped| is_flipped));
        if game.layout.is_some() || open.is_empty() {
            self.game.layout.get_or_insert(Layout::Alternating);
            return Ok(());
        }
        let is_padded = |is_flipped: bool| {
            open.iter().all(|(_, level)| {
                let last = self.game.width.unwrap_or_else(|| width_of(level)).saturating_sub(1);
                let mut ends = level
                    .cells()
                    .filter(|cell| cell.pos.col == last && (cell.pos.row % 2 == 0) == is_flipped);
                ends.all(|cell| {
                    form.tokens.get(&*cell.row.token(&form, cell.span)).is_none_or(Option::is_none)
                })
            })
        };
        let mut choices = Vec::new();
        for is_flipped in
            [false, true].into_iter().filter(|&it| known.is_none_or(|known| known == it))
        {
            let (which, switch) = if is_flipped { ("first", " --flipped") } else { ("second", "") };
            let choice = |layout: &str, meaning: &str| {
                let patch = json!({"layout": layout, "flipped": is_flipped.then_some(true)});
                Choice::new(
                    format!("the {which} row is indented and {meaning}"),
                    format!("--layout {layout}{switch}"),
                    patch,
                )
            };
            choices
                .extend(is_padded(is_flipped).then(|| choice("alternating", "one cell shorter")));
            choices.push(choice("equal", "as long as the others"));
        }
        let cause = match known {
            None => "nothing shows which rows are indented",
            Some(_) => "every indented row ends in an empty cell, which may be padding",
        };
        self.settle(open[0].0, open[0].1.start(), cause, choices);
        Ok(())
    }

    /// Asks about two other ways to store a hexagonal board that look like a grid.
    fn ask_about_coordinates(&mut self, form: &Form<'_>, levels: &[Found<'a>]) {
        const MIN_EVIDENCE: usize = 8;
        let (file, level) = &levels[0];
        let pairs = level.rows.iter().map(|row| {
            let number = |index: usize| row.token(form, &row.cells[index]).parse::<u8>().ok();
            (3..=4).contains(&row.cells.len()).then(|| number(0).zip(number(1)))?
        });
        let is_list = pairs
            .collect::<Option<Vec<_>>>()
            .is_some_and(|it| it.len() >= MIN_EVIDENCE && repeats(it) == 0);
        let bubbles = level
            .cells()
            .filter(|cell| form.tokens.get(&*cell.row.token(form, cell.span)) != Some(&None));
        let parities = Vec::from_iter(bubbles.map(|cell| (cell.pos.row + cell.pos.col) % 2));
        let cause = match parities.len() >= MIN_EVIDENCE && repeats(&parities) + 1 == parities.len()
        {
            true => {
                "the bubbles lie on a checkerboard, so each cell may take two columns, which is not read"
            }
            false if is_list => {
                "each row may be a cell with its coordinates, which only `json.cells` reads"
            }
            false => return,
        };
        if self.game.text.columns.is_none() {
            let choice = Choice::new(
                "it is an ordinary grid",
                "--columns 1-",
                json!({"text": {"columns": "1-"}}),
            );
            self.ask(file, level.start(), cause, vec![choice]);
        }
    }
}
