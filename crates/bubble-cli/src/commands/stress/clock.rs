//! A clock that stands still while `stress` is suspended.

use std::cell::Cell;
use std::time::{Duration, Instant};

/// While a solution runs, the clock is read far more often than this. A longer gap means that we
/// were suspended or starved, and the solution is not to blame.
const LONGEST_TICK: Duration = Duration::from_millis(100);

pub struct Clock {
    last_read: Cell<Instant>,
    elapsed: Cell<Duration>,
}

impl Clock {
    pub fn start() -> Self {
        Self { last_read: Cell::new(Instant::now()), elapsed: Cell::default() }
    }

    pub fn now(&self) -> Duration {
        let now = Instant::now();
        let tick = now - self.last_read.replace(now);
        self.elapsed.update(|elapsed| elapsed + tick.min(LONGEST_TICK));
        self.elapsed.get()
    }
}
