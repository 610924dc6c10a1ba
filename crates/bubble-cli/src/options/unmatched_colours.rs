//! Finds a mistyped colour in a rule's flag, which would otherwise change nothing or spoil a rating.

use std::fmt::{self, Display};

use anyhow::{Result, anyhow, ensure};
use bubble_kit::Level;
use bubble_kit::level::rules::Rule;

use crate::report::{self, Exit};

/// The flags that have matched no level so far, each with its text and its colours.
pub struct UnmatchedColours(pub(super) Vec<(&'static Rule, String, Vec<u8>)>);

/// The context of the error from [`UnmatchedColours::check`]. Unlike a fault late in a file, it makes
/// the results for the earlier levels worthless.
#[derive(Debug)]
pub struct NoMatch;

impl Display for NoMatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a flag matches no level")
    }
}

impl UnmatchedColours {
    pub const fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Forgets each flag that has a colour on `level`'s board, or hidden in a special there. A random cell may take any colour of
    /// the palette. The flags must have been applied to `level`.
    pub fn see(&mut self, level: &Level) {
        let rules = &level.rules;
        self.0.retain(|(_, _, colours)| {
            let may_be_random = colours.iter().all(|&colour| rules.palette.contains(colour));
            !level.iter().any(|(_, cell)| {
                let hidden = rules.hidden_colours(cell);
                colours.iter().any(|&colour| colour == cell || hidden.contains(colour))
                    || may_be_random && rules.random.contains(cell)
            })
        });
    }

    /// Ends the command if a flag has matched no level.
    pub fn check(&self) -> Result<()> {
        for (rule, text, _) in &self.0 {
            let flag = rule.flags[0].name;
            report::error(format_args!(
                "`--{flag} {text}` matches no bubble of any level; correct or remove it"
            ));
        }
        ensure!(self.is_empty(), anyhow!(Exit::BadInput).context(NoMatch));
        Ok(())
    }
}
