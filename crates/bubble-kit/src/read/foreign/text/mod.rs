//! Grids in lines of text, among titles and other notes.
//!
//! The file is split with the separator under which its cells repeat most. Then each line is a row,
//! a [note](notes), or an error. Rows that follow each other make a grid.

mod columns;
mod notes;
mod sheet;

use notes::{LinePlace, Vocabulary};
use sheet::{Line, SplitFile, numbered_lines};

use super::shape::LENGTHS_HELP;
use super::table::{Table, is_counting};
use super::{GridReader, Separator, forms};
use crate::diagnostic::{Choice, Diagnostic, offset_in};
use crate::wording::{counted, excerpt};

/// The lines of one grid. There is at least one.
type Block<'a> = Vec<Line<'a>>;

pub fn tables<'a>(reader: &mut GridReader<'a, '_>) -> Result<Vec<Table<'a>>, Diagnostic> {
    let options = reader.options;
    let Some(sheet) = SplitFile::choose(reader) else { return Ok(Vec::new()) };
    let separator = sheet.separator;
    let is_chosen = options.lines.is_some() && !options.all;
    let mut blocks = if is_chosen {
        vec![chosen_block(reader, sheet)?]
    } else if options.lines.is_some() || sheet.has_repeats() {
        find_blocks(reader, sheet)?
    } else {
        Vec::new()
    };
    reader.file.used_flags.extend(["lines", "columns", "separator"]);
    blocks.iter_mut().for_each(columns::remove_numbering);
    if !is_chosen {
        check_rows(reader, &mut blocks, separator)?;
    }
    let rows: Vec<usize> = blocks.iter().flatten().map(|line| line.number).collect();
    let is_skipped = |&(number, text): &(usize, &str)| {
        rows.binary_search(&number).is_err() && !separator.loose_fields(text).is_empty()
    };
    reader.file.skipped = numbered_lines(reader.text).filter(is_skipped).collect();
    check_blocks(reader, &blocks, rows.len());

    let limits = shot_limits(reader, &blocks);
    let (mut tables, mut previous_end) = (Vec::new(), None);
    for (mut block, limit) in blocks.into_iter().zip(limits) {
        columns::check(reader, &mut block, separator)?;
        let extent = extent(reader.text, &block, limit.map(|(_, line)| line), &mut previous_end);
        let lines = match numbers_of(&block) {
            (first, last) if first == last => format!("line {first}"),
            (first, last) => format!("lines {first}-{last}"),
        };
        tables.push(Table {
            origin: format!("{lines}, {separator}"),
            rows: block.into_iter().map(|line| line.row).collect(),
            extent,
            shot_limit: limit.map(|(limit, _)| limit),
            members: Vec::new(),
        });
    }
    Ok(tables)
}

fn numbers_of(lines: &[Line<'_>]) -> (usize, usize) {
    (lines[0].number, lines[lines.len() - 1].number)
}

/// The lines that the user chose, all of which must be rows.
fn chosen_block<'a>(
    reader: &GridReader<'a, '_>,
    sheet: SplitFile<'a>,
) -> Result<Block<'a>, Diagnostic> {
    let Some(line) = sheet.lines.iter().find(|line| line.row.cells.is_empty()) else {
        return Ok(sheet.lines);
    };
    let cause = format!("this is not a row {}", sheet.separator);
    Err(reader.source.error(line.row.text, cause, "every line that `--lines` names must be a row"))
}

/// Groups the rows into grids, and refuses any other line that is not clearly a note.
fn find_blocks<'a>(
    reader: &mut GridReader<'a, '_>,
    sheet: SplitFile<'a>,
) -> Result<Vec<Block<'a>>, Diagnostic> {
    let (separator, spacing, width) = (sheet.separator, sheet.spacing(), sheet.width());
    let vocabulary = Vocabulary::of(&sheet.lines[sheet.main.clone()], separator, reader.options);
    let positions = sheet.positions();
    let verdicts = sheet.lines.iter().zip(&positions);
    let is_note: Vec<bool> =
        verdicts.map(|(line, &at)| vocabulary.is_note(&line.row, at, width)).collect();
    let is_row = |index: usize| {
        !is_note[index] && matches!(positions[index], LinePlace::InRun | LinePlace::Alone)
    };

    if let Some(index) = (0..is_note.len()).find(|&index| !is_note[index] && !is_row(index)) {
        let numbers =
            || (0..is_note.len()).filter(|&it| is_row(it)).map(|it| sheet.lines[it].number);
        let span = (numbers().next().unwrap_or(0), numbers().next_back().unwrap_or(0));
        let Line { number, row } = &sheet.lines[index];
        let cause = match (
            separator.fields(row.text).iter().find(|it| !separator.allows(it)),
            row.cells.len(),
        ) {
            (Some(field), _) if field.is_blank() => {
                "this line has spaces between its cells, which may be empty cells".into()
            }
            (Some(field), _) => {
                format!("this looks like a row, but `{}` cannot be a cell", excerpt(&field.token))
            }
            (None, 0) => format!("this looks like a row, but not one {separator}"),
            (None, cells) => format!(
                "this line has {}, but the grid's rows have {width}",
                counted(cells, "cell")
            ),
        };
        // Leaving the line out is offered only if it may be a note and no row would go with it.
        if (span.0..=span.1).contains(number)
            || span.0 == 0
            || vocabulary.is_damaged_row(row, width)
        {
            let help = format!("{LENGTHS_HELP}; if the line is a note, start it with a word");
            return Err(reader.source.error(row.text, cause, help));
        }
        let choice = Choice::new(
            "lines",
            format!("{}-{}", span.0, span.1),
            "this line is a note, not a damaged row",
        );
        reader.ask(row.text, cause, vec![choice]);
    }

    let is_row: Vec<bool> = (0..is_note.len()).map(is_row).collect();
    let mut blocks: Vec<Block<'a>> = Vec::new();
    let mut follows_row = false;
    for (line, is_row) in sheet.lines.into_iter().zip(is_row) {
        let continues =
            |block: &&mut Block<'a>| follows_row && line.number - numbers_of(block).1 <= spacing;
        match blocks.last_mut().filter(continues) {
            Some(block) if is_row => block.push(line),
            None if is_row => blocks.push(vec![line]),
            _ => {}
        }
        follows_row = is_row;
    }
    Ok(blocks)
}

/// Asks about lines that have a row's length, but may be headings or notes.
fn check_rows<'a>(
    reader: &mut GridReader<'a, '_>,
    blocks: &mut [Block<'a>],
    separator: Separator,
) -> Result<(), Diagnostic> {
    const CAUSE: &str = "this line may be a row, or a heading or a note";
    let vocabulary = Vocabulary::of(blocks.iter().flatten(), separator, reader.options);
    let is_only = blocks.len() == 1;
    for block in blocks {
        let may_be_note = |line: &Line<'_>| vocabulary.may_be_heading(&line.row);
        let start = block.iter().position(|line| !may_be_note(line)).unwrap_or(0);
        let end =
            block.iter().rposition(|line| !may_be_note(line)).map_or(block.len(), |last| last + 1);
        let is_trimmed = end - start < block.len();
        let edge = if start > 0 { block.first() } else { block.get(end) };
        let Some(line) = edge.or(block.iter().find(|line| vocabulary.is_titled(&line.row))) else {
            continue;
        };
        if let Some(heading) =
            block.first().filter(|line| start > 0 && notes::names_coordinates(&line.row))
        {
            return Err(reader.source.error(heading.row.text, forms::CELL_LIST, forms::WRITE_ROWS));
        }
        if !is_only {
            let help = "if it is a note, start it with `# note:`; if it is a row, name its new cells with `--stone` or `--empty`, or read this grid alone with `--lines`";
            return Err(reader.source.error(line.row.text, CAUSE, help));
        }
        let lines =
            |(first, last), meaning| Choice::new("lines", format!("{first}-{last}"), meaning);
        let mut choices = vec![lines(numbers_of(block), "it is a row")];
        choices
            .extend(is_trimmed.then(|| lines(numbers_of(&block[start..end]), "it is not a row")));
        // In `level,c1,c2,c3`, the first name is not that of a column of cells.
        let names = || block[0].row.tokens();
        if start > 0
            && names().count() > 3
            && is_counting(names().skip(1))
            && !is_counting(names())
            && reader.options.columns.is_none()
        {
            choices[1].flags.push(("columns", "2-".into()));
            choices[1].meaning += ", and the first column holds labels";
        }
        reader.ask(line.row.text, CAUSE, choices);
        block.truncate(end);
        block.drain(..start);
    }
    Ok(())
}

/// Asks which grids are levels if there are several, or if they are only a small part of the file.
fn check_blocks<'a>(reader: &mut GridReader<'a, '_>, blocks: &[Block<'a>], rows: usize) {
    let (Some(first), Some(last)) = (blocks.first(), blocks.last()) else { return };
    let lines =
        |(first, last), meaning: &str| Choice::new("lines", format!("{first}-{last}"), meaning);
    let (span, skipped) = ((first[0].number, numbers_of(last).1), reader.file.skipped.len());
    let is_tiny = reader.options.lines.is_none()
        && skipped > rows * if rows <= 2 { 1 } else { 2 }
        && reader.questions.is_empty();
    if is_tiny {
        let cause = format!(
            "only {rows} of {} lines look like rows, so this may be code or a table of something else",
            rows + skipped
        );
        reader.ask(first[0].row.text, cause, vec![lines(span, "those lines hold the level")]);
    } else if blocks.len() > 1 && !reader.options.all {
        let has_note_between =
            reader.file.skipped.iter().any(|(number, _)| (span.0..span.1).contains(number));
        let mut choices = vec![Choice::new("all", "", "each is a level")];
        choices.extend((!has_note_between).then(|| lines(span, "they are one grid")));
        choices.extend(blocks.iter().zip(1..).map(|(block, n)| {
            lines(
                numbers_of(block),
                &format!("only grid {n}, from line {}, is wanted", block[0].number),
            )
        }));
        reader.ask(
            blocks[1][0].row.text,
            format!("there may be {} grids, and the second starts here", blocks.len()),
            choices,
        );
    }
}

/// For each grid, the last whole number on the nearest skipped line that starts with the key, and
/// that line. The lines are taken to stand above their grids, unless the first grid has none there.
fn shot_limits<'a>(
    reader: &GridReader<'a, '_>,
    blocks: &[Block<'a>],
) -> Vec<Option<((u32, &'a str), &'a str)>> {
    let parse = |&(number, line): &(usize, &'a str)| {
        let key = reader.options.shot_limit_from.as_deref()?;
        let starts = [line.trim_start(), line.trim_start_matches(|c: char| !c.is_alphanumeric())];
        let rest = starts.into_iter().find_map(|start| start.strip_prefix(key))?;
        let is_whole_word = !(key.ends_with(char::is_alphabetic)
            && rest.starts_with(|c: char| c.is_alphabetic() || c == '_'));
        let digits =
            rest.rsplit(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty())?;
        Some((number, ((digits.parse().ok().filter(|_| is_whole_word)?, digits), line)))
    };
    let found: Vec<_> = reader.file.skipped.iter().filter_map(parse).collect();
    let count_above =
        |block: &Block<'a>| found.partition_point(|&(number, _)| number < block[0].number);
    let is_above = blocks.first().is_some_and(|block| count_above(block) > 0);
    let nearest = |block| found.get(count_above(block) - usize::from(is_above));
    blocks.iter().map(|block| nearest(block).map(|&(_, limit)| limit)).collect()
}

/// The text of a grid, with the notes since the previous grid and any shot limit below it.
fn extent<'a>(
    text: &'a str,
    block: &[Line<'a>],
    limit_line: Option<&str>,
    previous_end: &mut Option<usize>,
) -> &'a str {
    let end_of = |line: &str| offset_in(text, line) + line.len();
    let first = offset_in(text, block[0].row.text);
    let gap_start = previous_end.unwrap_or(0).min(first);
    let gap = &text[gap_start..first];
    let first_note = numbered_lines(gap).find(|(_, line)| line.contains(char::is_alphanumeric));
    let start = first_note.map_or(first, |(_, line)| offset_in(text, line));
    let end = end_of(block[block.len() - 1].row.text).max(limit_line.map_or(0, end_of));
    &text[start..*previous_end.insert(end)]
}
