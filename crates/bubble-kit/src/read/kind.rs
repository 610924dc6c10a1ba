use crate::wording::bracketed;

/// What a file's boards are called.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Kind {
    /// Cases of the contest problem.
    #[default]
    Case,
    /// Levels of a game.
    Level,
}

impl Kind {
    /// "case" or "level".
    pub const fn noun(self) -> &'static str {
        match self {
            Self::Case => "case",
            Self::Level => "level",
        }
    }

    /// "Case 3", "Level 3" or "Level 3 (Arch)". It is safe to print.
    pub fn title(self, number: u64, name: Option<&str>) -> String {
        match self {
            Self::Case => format!("Case {number}{}", bracketed(name)),
            Self::Level => format!("Level {number}{}", bracketed(name)),
        }
    }
}
