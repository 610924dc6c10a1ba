//! The union-find forest of [runs](super::runs).

/// Labels are copied this many at a time.
const BLOCK: usize = 16;
/// More than the runs that one row can have.
const LONGEST_LAG: usize = 64;

/// For each run, an earlier run of the same piece, or itself. That makes a union-find forest.
pub struct Labels<'a>(pub &'a mut [u16]);

impl Labels<'_> {
    /// Labels the runs `from..to` as those `lag` before them. It scribbles on some after them.
    #[inline(always)]
    pub fn hand_down(&mut self, from: usize, to: usize, lag: usize) {
        self.0.copy_within(from - lag..from - lag + BLOCK, from);
        if to - from > lag.clamp(1, BLOCK) {
            if lag <= BLOCK {
                self.repeat::<BLOCK>(from, to, lag);
            } else {
                self.repeat::<LONGEST_LAG>(from, to, lag);
            }
        }
    }

    /// Row after row is the same, so one row of labels is read once and written again and again.
    #[inline(always)]
    fn repeat<const LEN: usize>(&mut self, mut from: usize, to: usize, lag: usize) {
        let mut row = [0; LEN];
        row.copy_from_slice(&self.0[from - lag..][..LEN]);
        while from < to {
            self.0[from..][..LEN].copy_from_slice(&row);
            from += lag;
        }
    }

    #[inline(always)]
    pub fn root(&mut self, run: usize) -> usize {
        let parent = |labels: &Self, run: usize| usize::from(labels.0[run]);
        let first = parent(self, run);
        // Two steps are nearly always enough, and taking them blind saves a hard branch.
        let mut root = parent(self, parent(self, first));
        while parent(self, root) != root {
            self.0[root] = self.0[parent(self, root)];
            root = parent(self, root);
        }
        self.0[first] = root as u16;
        root
    }

    /// Says whether the two were apart.
    #[inline(always)]
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b)] = a.min(b) as u16;
        a != b
    }

    #[inline(always)]
    pub fn join_all(&mut self, pairs: &[(u16, u16)]) -> usize {
        let mut joined = 0;
        for &(a, b) in pairs {
            joined += usize::from(self.join(a.into(), b.into()));
        }
        joined
    }
}
