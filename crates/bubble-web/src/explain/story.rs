//! The search of one case as steps, each with a picture and a sentence.

use bubble_core::Pos;
use bubble_kit::picture::{Mark, Scene, Show, Trace, svg};
use bubble_kit::wording::counted;
use bubble_kit::{CellSet, Puzzle};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::edits;
use crate::picture::{BoardCell, Look, Picture};
use crate::{Js, to_js};

#[derive(Clone, Copy)]
enum StoryStep {
    Start,
    /// The search for the shot's group, with this wave in the queue.
    FromShot(usize),
    Pop,
    FromCeiling(usize),
    Drop,
    NoPop,
}

/// What the page shows at one step.
#[derive(Debug, Serialize, Tsify)]
pub struct Frame {
    pub picture: Picture,
    pub title: &'static str,
    pub sentence: String,
    pub queue: Vec<BoardCell>,
}

/// One case and the steps of its search.
#[wasm_bindgen]
pub struct Story {
    number: u64,
    puzzle: Puzzle,
    shot: Pos,
    trace: Trace,
    floating: CellSet,
    steps: Vec<StoryStep>,
}

#[wasm_bindgen]
impl Story {
    /// The index of the last step.
    #[wasm_bindgen(getter, js_name = lastStep)]
    pub fn last_step(&self) -> usize {
        self.steps.len() - 1
    }

    /// What to show at a step.
    #[wasm_bindgen(js_name = frame)]
    pub fn frame_for_js(&self, step: usize) -> Js<Frame> {
        to_js(self.frame(step))
    }

    /// The case's result, in the same words as `render`.
    pub fn caption(&self) -> String {
        self.scene(self.last_step()).caption
    }

    /// The case in its canonical form.
    pub fn text(&self) -> String {
        self.puzzle.to_string()
    }

    /// The colours to paint with.
    pub fn palette(&self) -> Vec<u8> {
        edits::palette(&self.puzzle)
    }

    /// The picture of a step, as `render` would draw it.
    pub fn svg(&self, step: usize) -> String {
        svg::draw(&self.scene(step))
    }
}

impl Story {
    pub fn new(number: u64, puzzle: Puzzle) -> Self {
        let (board, shot) = (puzzle.board(), puzzle.shot());
        let trace = Trace::new(&board, shot);
        let mut steps = vec![StoryStep::Start];
        steps.extend((0..trace.from_shot.len()).map(StoryStep::FromShot));
        if let Some(waves) = &trace.from_ceiling {
            steps.push(StoryStep::Pop);
            steps.extend((0..waves.len()).map(StoryStep::FromCeiling));
        }
        steps.push(if trace.from_ceiling.is_some() { StoryStep::Drop } else { StoryStep::NoPop });
        Self { number, puzzle, shot, trace, floating: board.floating(), steps }
    }

    pub fn frame(&self, step: usize) -> Frame {
        let step = self.steps[step.min(self.last_step())];
        let (title, queue) = match step {
            StoryStep::Start => ("The shot", &[][..]),
            StoryStep::FromShot(wave) => ("First search", &self.trace.from_shot[wave][..]),
            StoryStep::Pop => ("Pop", &[][..]),
            StoryStep::FromCeiling(wave) => ("Second search", &self.ceiling_waves()[wave][..]),
            StoryStep::Drop => ("Drop", &[][..]),
            StoryStep::NoPop => ("Nothing pops", &[][..]),
        };
        Frame {
            picture: self.picture(step),
            title,
            sentence: self.sentence(step),
            queue: queue.iter().map(|&pos| BoardCell::new(self.puzzle.grid(), pos)).collect(),
        }
    }

    /// The scene of a step, for an SVG or PNG file.
    pub fn scene(&self, index: usize) -> Scene {
        let step = self.steps[index.min(self.last_step())];
        let is_last = matches!(step, StoryStep::Drop | StoryStep::NoPop);
        let show = if is_last { Show::Outcome } else { Show::Board };
        let mut scene = Scene::of_puzzle(self.number, &self.puzzle, show);
        let waves = self.reached(step);
        let group = self.trace.from_shot.iter().flatten().copied();
        scene.number_waves(waves);
        match step {
            StoryStep::FromShot(wave) => {
                scene.mark(Mark::Group, waves.iter().flatten().copied());
                scene.caption = format!("first search, wave {wave}");
            }
            StoryStep::Pop => {
                scene.caption = format!("a group of {} pops", group.clone().count());
                scene.mark(Mark::Popped, group);
            }
            StoryStep::FromCeiling(wave) => {
                scene.mark(Mark::Popped, group);
                scene.caption = format!("second search, wave {wave}");
            }
            StoryStep::Start | StoryStep::Drop | StoryStep::NoPop => {}
        }
        scene
    }

    /// The waves that the current search has found by `step`.
    fn reached(&self, step: StoryStep) -> &[Vec<Pos>] {
        match step {
            StoryStep::FromShot(wave) => &self.trace.from_shot[..=wave],
            StoryStep::FromCeiling(wave) => &self.ceiling_waves()[..=wave],
            _ => &[],
        }
    }

    fn ceiling_waves(&self) -> &[Vec<Pos>] {
        self.trace.from_ceiling.as_deref().unwrap_or_default()
    }

    fn picture(&self, step: StoryStep) -> Picture {
        let group: CellSet = self.trace.from_shot.iter().flatten().copied().collect();
        let mut picture = Picture::new(&(&self.puzzle).into(), Some(self.shot), |pos| {
            let look = match step {
                StoryStep::Pop | StoryStep::FromCeiling(_) | StoryStep::Drop
                    if group.contains(pos) =>
                {
                    Look::Popped
                }
                StoryStep::FromShot(_) | StoryStep::FromCeiling(_) => Look::Unreached,
                StoryStep::Drop if self.trace.dropped.contains(pos) => Look::Dropped,
                StoryStep::NoPop if group.contains(pos) => Look::Visited,
                StoryStep::Start | StoryStep::NoPop if self.floating.contains(pos) => {
                    Look::Floating
                }
                _ => Look::Plain,
            };
            (look, None)
        });
        let reached = self.reached(step);
        for (wave, cells) in reached.iter().enumerate() {
            let look = if wave + 1 == reached.len() { Look::Queued } else { Look::Visited };
            for pos in cells {
                let row = &mut picture.rows[pos.row];
                (row.looks[pos.col], row.waves[pos.col]) = (look, Some(wave));
            }
        }
        picture
    }

    fn sentence(&self, step: StoryStep) -> String {
        let (row, col) = (self.shot.row + 1, self.shot.col + 1);
        let Some(colour) = self.puzzle.get(self.shot).map(char::from) else {
            return format!(
                "The shot’s cell, at row {row}, column {col}, is empty. With no group to pop, the \
                 answer is 0."
            );
        };
        let total = |waves: &[Vec<Pos>]| waves.iter().map(Vec::len).sum::<usize>();
        let (first, second) = (&self.trace.from_shot, self.ceiling_waves());
        let (group, dropped) = (total(first), self.trace.dropped.len());
        match step {
            StoryStep::Start => format!(
                "The shot is the “{colour}” at row {row}, column {col}. Two breadth-first searches \
                 will find what it removes."
            ),
            StoryStep::FromShot(0) => "Wave 0: mark the shot, and put it in the queue.".into(),
            StoryStep::FromShot(wave) => format!(
                "Wave {wave}: take each cell from the queue, and add its unmarked “{colour}” \
                 neighbours. That finds {}, so the group has {}.",
                first[wave].len(),
                total(&first[..=wave]),
            ),
            StoryStep::NoPop => format!(
                "The queue runs out with a group of {group}. That is too small to pop, so nothing \
                 drops either, and the answer is 0."
            ),
            StoryStep::Pop => format!(
                "The queue runs out with a group of {group}. That is large enough, so it pops."
            ),
            StoryStep::FromCeiling(0) => format!(
                "Wave 0: what still hangs from the ceiling? Start with the {} left in the top row.",
                counted(second[0].len(), "bubble"),
            ),
            StoryStep::FromCeiling(wave) => format!(
                "Wave {wave}: take each cell from the queue, and add its unmarked neighbours of any \
                 colour. That finds {}, so {} are held.",
                second[wave].len(),
                total(&second[..=wave]),
            ),
            StoryStep::Drop => {
                let reason = match (second.is_empty(), dropped) {
                    (true, 0) => "No bubble is left, so nothing drops".into(),
                    (true, _) => format!("The top row is empty, so all the rest drops: {dropped}"),
                    (_, 0) => "The search from the ceiling reached all, so nothing drops".into(),
                    _ => format!(
                        "What the search from the ceiling did not reach drops: {}",
                        counted(dropped, "bubble")
                    ),
                };
                format!(
                    "{reason}. With the {group} that popped, the answer is {}.",
                    group + dropped
                )
            }
        }
    }
}
