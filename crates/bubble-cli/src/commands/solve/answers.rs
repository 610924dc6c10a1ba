//! Answers as text, waiting for their turn to be printed.

use std::io::{self, BufWriter, Write};

use anyhow::{Context, Result};
use bubble_core::text::{Case, Joined};
use bubble_kit::CellSet;

use crate::output;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Engine {
    /// Bit-parallel
    Fast,
    /// Plain breadth-first search
    Bfs,
}

#[derive(Clone)]
pub struct AnswerBuffer {
    engine: Engine,
    text: Vec<u8>,
    /// With `--json`, the start of each object, whose numbers a thread knows only within its chunk.
    heads: Option<Vec<Head>>,
}

#[derive(Clone)]
struct Head {
    case: u64,
    line: u64,
    /// Where the rest of the object ends in the text.
    end: usize,
}

impl AnswerBuffer {
    pub fn new(engine: Engine, json: bool) -> Self {
        Self { engine, text: Vec::new(), heads: json.then(Vec::new) }
    }

    #[inline(always)]
    pub fn add(&mut self, case: &Case<'_>) {
        if matches!((self.engine, &self.heads), (Engine::Fast, None)) {
            self.add_total(case.total());
        } else {
            self.add_outcome(case);
        }
    }

    #[inline(always)]
    fn add_total(&mut self, total: usize) {
        match u8::try_from(total) {
            Ok(digit @ 0..10) => self.text.extend_from_slice(&[b'0' + digit, b'\n']),
            _ => self.write(total, "\n"),
        }
    }

    #[inline(never)]
    fn add_outcome(&mut self, case: &Case<'_>) {
        let outcome = match self.engine {
            Engine::Fast => case.outcome(),
            Engine::Bfs => case.board().outcome(case.shot()),
        };
        if self.heads.is_none() {
            return self.add_total(outcome.total());
        }
        self.write(outcome.total(), r#","popped":["#);
        self.write_cells(&outcome.popped, r#"],"dropped":["#);
        self.write_cells(&outcome.dropped, "]}\n");
        if let Some(heads) = &mut self.heads {
            heads.push(Head { case: case.number(), line: case.line(), end: self.text.len() });
        }
    }

    fn write_cells(&mut self, cells: &CellSet, then: &str) {
        for (index, pos) in cells.iter().enumerate() {
            self.text.extend_from_slice(if index == 0 { b"[" } else { b",[" });
            self.write(pos.row + 1, ",");
            self.write(pos.col + 1, "]");
        }
        self.text.extend_from_slice(then.as_bytes());
    }

    #[inline]
    fn write(&mut self, number: usize, then: &str) {
        self.text.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
        self.text.extend_from_slice(then.as_bytes());
    }

    /// Prints and clears the answers. `before` counts the cases and lines that precede them in the file.
    pub fn print(&mut self, before: Joined) -> Result<()> {
        match &self.heads {
            None => output::print(&self.text)?,
            Some(heads) => self.print_objects(heads, before).context(output::CANNOT_WRITE)?,
        }
        self.clear();
        Ok(())
    }

    fn print_objects(&self, heads: &[Head], before: Joined) -> io::Result<()> {
        let mut out = BufWriter::with_capacity(64 << 10, io::stdout().lock());
        let mut start = 0;
        for head in heads {
            let (case, line) = (before.cases + head.case, before.lines + head.line);
            write!(out, r#"{{"case":{case},"line":{line},"total":"#)?;
            out.write_all(&self.text[start..head.end])?;
            start = head.end;
        }
        out.flush()
    }

    pub fn clear(&mut self) {
        self.text.clear();
        self.heads.iter_mut().for_each(Vec::clear);
    }
}
