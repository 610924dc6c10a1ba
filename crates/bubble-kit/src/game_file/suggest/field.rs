//! Settles the field's width and layout.

use std::collections::BTreeSet;

use bubble_core::Layout;
use bubble_core::text::MAX_SIDE;
use serde_json::json;

use super::{Choice, Found, Step, Suggester, repeats};
use crate::game_file::form::Form;
use crate::game_file::scan::{Cell, Scanned};
use crate::game_file::shape::{check_lengths, shown_by_indent, shown_by_lengths};

fn width_of(level: &Scanned<'_>) -> usize {
    level.cells().map(|cell| cell.pos.col + 1).max().unwrap_or(0)
}

fn is_bubble(form: &Form<'_>, cell: &Cell<'_>) -> bool {
    form.tokens.get(&*cell.row.token(form, cell.span)).is_some_and(Option::is_some)
}

impl<'a> Suggester<'a> {
    pub(super) fn settle_field(&mut self, levels: &[Found<'a>]) -> Step {
        let game = self.game.clone();
        let form = Form::new(&game)?;
        if game.width.is_none() {
            self.settle_width(&form, levels);
        }
        if game.text.columns.is_none() {
            self.ask_about_coordinates(&form, &levels[0]);
        }
        self.settle_layout(&form, levels);
        Ok(())
    }

    fn settle_width(&mut self, form: &Form<'_>, levels: &[Found<'a>]) {
        let widths = BTreeSet::from_iter(levels.iter().map(|(_, level)| width_of(level)));
        let Some(&widest) = widths.last().filter(|&it| (2..=MAX_SIDE).contains(it)) else { return };
        let choices = |meaning| {
            vec![Choice::new(meaning, format!("--width {widest}"), json!({"width": widest}))]
        };
        let uneven =
            levels.iter().find_map(|(file, it)| Some((file, check_lengths(&it.rows).err()?)));
        let (file, first) = &levels[0];
        if first.positions.is_some() {
            let cause = "a list of cells does not show the field's width";
            self.ask(file, first.start(), cause, choices("some level reaches the right wall"));
        } else if let Some((file, fault)) = uneven {
            let meaning = "a short row ends in empty cells, and is no mistake";
            self.ask(file, fault.offset, fault.cause, choices(meaning));
        } else if form.splitter.has_blank_cells && widths.len() == 1 {
            // Editors add and remove blank fields at the end of a line, which must not change the field.
            self.game.width = Some(widest);
        }
    }

    fn settle_layout(&mut self, form: &Form<'_>, levels: &[Found<'a>]) {
        let (width, mut indents, mut open) = (self.game.width, BTreeSet::new(), Vec::new());
        for found @ (_, level) in levels {
            let shown =
                shown_by_lengths(&level.rows).filter(|it| width.is_none_or(|cols| cols == it.0));
            indents.extend(
                shown.map(|(_, is_flipped)| is_flipped).or(shown_by_indent(form, &level.rows)),
            );
            open.extend(shown.is_none().then_some(found));
        }
        // A level of one row has the layout that the others show.
        if open.len() < levels.len() {
            open.retain(|(_, level)| level.rows.len() > 1);
        }
        let known = self.game.flipped.or(indents.first().copied().filter(|_| indents.len() == 1));
        self.game.flipped = self.game.flipped.or(known.filter(|&is_flipped| is_flipped));
        let (None, Some((file, first))) = (self.game.layout, open.first()) else {
            self.game.layout.get_or_insert(Layout::Alternating);
            return;
        };

        let mut choices = Vec::new();
        for is_flipped in known.map_or(vec![false, true], |known| vec![known]) {
            let may_be_padded = |(_, level): &&Found<'_>| {
                let cols = width.unwrap_or_else(|| width_of(level));
                let mut indented = level.cells().filter(|it| (it.pos.row % 2 == 0) == is_flipped);
                !indented.any(|cell| cell.pos.col + 1 == cols && is_bubble(form, &cell))
            };
            let (which, switch) = if is_flipped { ("first", " --flipped") } else { ("second", "") };
            let choice = |layout: &str, length: &str| {
                let meaning = format!("the {which} row is indented and {length}");
                let patch = json!({"layout": layout, "flipped": is_flipped.then_some(true)});
                Choice::new(meaning, format!("--layout {layout}{switch}"), patch)
            };
            if open.iter().all(may_be_padded) {
                choices.push(choice("alternating", "one cell shorter"));
            }
            choices.push(choice("equal", "as long as the others"));
        }
        let cause = match known {
            None => "nothing shows which rows are indented",
            Some(_) => "every indented row ends in an empty cell, which may be padding",
        };
        self.settle(file, first.start(), cause, choices);
    }

    /// Asks about two other ways to store a hexagonal board that look like a grid.
    fn ask_about_coordinates(&mut self, form: &Form<'_>, (file, level): &Found<'a>) {
        const MIN_EVIDENCE: usize = 8;
        let pairs = level.rows.iter().map(|row| {
            let number = |index: usize| row.token(form, &row.cells[index]).parse::<u8>().ok();
            (3..=4).contains(&row.cells.len()).then(|| number(0).zip(number(1)))?
        });
        let pairs = pairs.collect::<Option<Vec<_>>>().unwrap_or_default();
        let bubbles = level.cells().filter(|cell| is_bubble(form, cell));
        let parities = Vec::from_iter(bubbles.map(|cell| (cell.pos.row + cell.pos.col) % 2));
        let cause = if parities.len() >= MIN_EVIDENCE && repeats(&parities) + 1 == parities.len() {
            "the bubbles lie on a checkerboard, so each cell may take two columns, which is not read"
        } else if pairs.len() >= MIN_EVIDENCE && repeats(pairs) == 0 {
            "each row may be a cell with its coordinates, which only `json.cells` reads"
        } else {
            return;
        };
        let choices = vec![Choice::of_text("it is an ordinary grid", "columns", "1-")];
        self.ask(file, level.start(), cause, choices);
    }
}
