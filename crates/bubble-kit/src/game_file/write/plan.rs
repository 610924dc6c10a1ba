//! Gives each level its template, its number and its file.

use std::collections::BTreeMap;

use super::{Log, Template, WriteError, describe_layout};
use crate::Level;
use crate::game_file::Files;
use crate::game_file::form::{Form, SOURCE_KEY};
use crate::game_file::scanned_file::{Origin, usual_height};
use crate::wording::{counted, excerpt};

/// A level to be written.
pub struct Job<'a> {
    /// The level's index among those that the caller gave.
    pub index: usize,
    pub level: &'a Level,
    pub template: &'a Template<'a>,
    /// The number of a new level. A level that came from its template keeps its own.
    pub new_number: Option<u32>,
}

/// A file to be written.
pub struct Output<'a> {
    /// The template whose file gives the encoding, and the text around the levels.
    pub frame: &'a Template<'a>,
    /// Whether it takes the place of that file.
    pub replaces: bool,
    pub jobs: Vec<Job<'a>>,
}

/// There is at least one template.
pub fn outputs<'a>(
    form: &Form<'_>,
    templates: &'a [Template<'a>],
    levels: &'a [Level],
    log: &mut Log,
) -> Result<Vec<Output<'a>>, WriteError> {
    let last = &templates[templates.len() - 1];
    let is_list = form.game.json.as_ref().is_some_and(|json| json.levels.is_some());
    let is_one_file = matches!(form.game.files, Files::Pattern(_));
    let joins_last = form.paths.is_none() && (is_list || is_one_file || last.siblings.len() > 1);
    let (mut outputs, mut by_file) = (Vec::new(), BTreeMap::new());
    for job in jobs(templates, levels, log)? {
        warn_about_losses(form, &job, templates, log);
        let is_new = job.new_number.is_some();
        let frame = if is_new && joins_last { last } else { job.template };
        let output = Output { frame, replaces: !is_new || joins_last, jobs: Vec::new() };
        if output.replaces {
            by_file.entry(frame.file.text.index).or_insert(output).jobs.push(job);
        } else {
            outputs.push(Output { jobs: vec![job], ..output });
        }
    }
    for Output { frame, jobs, .. } in by_file.values() {
        let lost =
            frame.siblings.len() - jobs.iter().filter(|job| job.new_number.is_none()).count();
        if lost > 0 {
            let (file, lost) = (excerpt(&frame.origin.file), counted(lost, "level"));
            log.warn(format!("the new {file} lacks {lost} of the old one; to keep them, import them into the pack"));
        }
    }
    outputs.extend(by_file.into_values());
    outputs.sort_by_key(|output| output.jobs[0].index);
    Ok(outputs)
}

fn jobs<'a>(
    templates: &'a [Template<'a>],
    levels: &'a [Level],
    log: &mut Log,
) -> Result<Vec<Job<'a>>, WriteError> {
    let by_layout: BTreeMap<_, _> =
        templates.iter().map(|it| (describe_layout(it.level.grid()), it)).collect();
    let numbers = templates.iter().filter_map(|template| template.origin.number);
    let mut number = numbers.max().unwrap_or(templates.len() as u32);
    let origins = find_origins(templates, levels);
    if !origins.iter().flatten().filter(|&&own| templates[own].siblings.len() == 1).is_sorted() {
        log.warn("the levels keep their files and numbers, so their new order is not written");
    }
    let job = |(index, (level, origin)): (usize, (&'a Level, Option<usize>))| {
        let layout = describe_layout(level.grid());
        let Some(&alike) = by_layout.get(&layout) else {
            let usual = describe_layout(templates[0].level.grid());
            let cause = format!("is `{layout}`, but the game's levels are `{usual}`");
            return Err(WriteError::new(cause).about(index, level));
        };
        number = number.saturating_add(origin.is_none().into());
        let template = origin.map_or(alike, |own| &templates[own]);
        Ok(Job { index, level, template, new_number: origin.is_none().then_some(number) })
    };
    levels.iter().zip(origins).enumerate().map(job).collect()
}

/// The index of the template that each level came from. A second level from one template is a new one.
fn find_origins(templates: &[Template<'_>], levels: &[Level]) -> Vec<Option<usize>> {
    let place = |origin: &Origin| (origin.file.clone(), origin.level);
    let mut unused: BTreeMap<_, _> =
        templates.iter().map(|it| place(&it.origin)).zip(0..).collect();
    // A pack from an earlier release has no origins, so its levels are known by their names and outlines.
    let looks = |level: &Level| {
        (level.name.clone(), Vec::from_iter(level.iter().map(|(pos, _)| (pos.row, pos.col))))
    };
    let by_looks: BTreeMap<_, _> =
        templates.iter().map(|it| (looks(&it.level), &it.origin)).collect();
    let find = |level: &Level| {
        let own = Origin::of(level);
        unused.remove(&place(own.as_ref().or_else(|| by_looks.get(&looks(level)).copied())?))
    };
    levels.iter().map(find).collect()
}

/// Warns about what the files do not hold, and about a size that the game may not expect.
fn warn_about_losses(form: &Form<'_>, job: &Job<'_>, templates: &[Template<'_>], log: &mut Log) {
    let (grid, used) = (job.level.grid(), job.level.used_rows());
    let is_taller =
        |it: &Template<'_>| it.scanned.positions.is_none() && used > it.scanned.rows.len();
    if is_taller(job.template) && !form.has_value("rows") && templates.iter().all(is_taller) {
        log.warn("some levels have more rows than any of the game's; check that it can load them");
    }
    let is_other = |it: &Template<'_>| it.level.grid().cols() != grid.cols();
    if is_other(job.template) && !form.has_value("width") && templates.iter().all(is_other) {
        log.warn("some levels have a width that the game's lack; check that it can load them");
    }
    if form.game.rows.is_none() && grid.rows() != usual_height(used) {
        log.warn("some levels will be read back with another height of field; `rows` declares it");
    }
    for (key, _) in &job.level.user_keys.0 {
        if key != SOURCE_KEY && !form.has_value(key) {
            let key = excerpt(key);
            log.warn(format!(
                "the levels' key `{key}` has no place in the files, and is not written"
            ));
        }
    }
}
