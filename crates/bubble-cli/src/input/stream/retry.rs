//! When to parse an unfinished case again.
//!
//! The reader starts such a case from its first byte each time. Calling it after every small read
//! would take quadratic time, so it is called only when the case may have ended, or has doubled.

use bubble_core::text::{MAX_CASE_BYTES, MAX_SIDE};

/// Text this short is parsed after every read, so that any fault in it is reported at once.
const SHORT: usize = 1 << 10;
/// More non-blank lines than any case has. Longer text is being skipped after an error.
const MAX_LINES: usize = 2 * MAX_SIDE;

#[derive(Default)]
pub struct Retry {
    /// The length of the unfinished case when it was last parsed.
    parsed: usize,
    /// How many times the case was parsed because it seemed complete, but was not.
    false_ends: usize,
    may_have_ended: bool,
    /// The last letter, digit or line end to arrive.
    last: u8,
}

impl Retry {
    /// Checks whether new text may complete the case: a line end or a digit follows a letter, ignoring
    /// separators. A line end after a digit counts too, so that a bad header is reported at once.
    pub fn arrived(&mut self, text: &[u8]) {
        let is_line_end = |byte: u8| matches!(byte, b'\n' | b'\r');
        let mut bytes =
            text.iter().copied().filter(|&byte| byte.is_ascii_alphanumeric() || is_line_end(byte));
        let mut pairs = [self.last].into_iter().chain(bytes.clone()).zip(bytes.clone());
        self.may_have_ended |= pairs.any(|(first, second)| {
            first.is_ascii_alphanumeric() && is_line_end(second)
                || first.is_ascii_alphabetic() && second.is_ascii_digit()
        });
        self.last = bytes.next_back().unwrap_or(self.last);
    }

    /// Whether to parse the `unread` bytes now.
    pub fn is_due(&self, unread: usize) -> bool {
        unread <= SHORT
            || unread >= 2 * self.parsed
            || unread > MAX_CASE_BYTES
            || self.may_have_ended && self.false_ends < MAX_LINES
    }

    /// Records that the reader was given `unread` bytes, left `left` of them unused, and needs more.
    pub fn stopped(&mut self, unread: usize, left: usize) {
        let false_ends = self.false_ends + usize::from(self.may_have_ended);
        self.false_ends = if left < unread { 0 } else { false_ends };
        (self.parsed, self.may_have_ended) = (left, false);
    }
}

#[cfg(test)]
mod tests {
    use bubble_core::text::{Reader, Step};

    use super::*;

    const FIRST: &str = "2 2 2 1\naa\na\n";

    /// Feeds `file` in writes of `size`. Returns how many bytes had arrived at each case or fault,
    /// and how many were parsed in vain.
    fn feed(file: &str, size: usize, is_eager: bool) -> (Vec<usize>, usize) {
        let (mut reader, mut retry) = (Reader::new(), Retry::default());
        let (mut used, mut arrived, mut times, mut wasted) = (0, 0, Vec::new(), 0);
        for write in file.as_bytes().chunks(size) {
            arrived += write.len();
            retry.arrived(write);
            let mut text = &file.as_bytes()[used..arrived];
            if is_eager || retry.is_due(text.len()) {
                loop {
                    match reader.read(&mut text, false) {
                        Step::Case(_) | Step::Fault(..) => times.push(arrived),
                        Step::Remark(..) => {}
                        _ => break,
                    }
                }
                retry.stopped(arrived - used, text.len());
                (used, wasted) = (arrived - text.len(), wasted + text.len());
            }
        }
        (times, wasted)
    }

    /// Files in which `count` copies of some filler delay the end of the second case.
    fn padded_files(count: usize) -> Vec<String> {
        let forms = [
            ("@2 2 2 1\naa\na\n", "\n"),
            ("2 2 2 1\r\naa\r\n@a\r", " \r\n"),
            ("2 2 2 1\naa\n@a\n", ",,\n"),
            ("2 2 2 1\naa\na@\n", "\u{a0}"),
            ("2 2 2 1 aa a@2", " "),
            ("2 2 2 @1\naa\na\n", "0"),
            ("2 2 2 1\naa\n@\n", "a"),
            ("@2 2 9 9\n", "\n"),
        ];
        let fill = |(form, filler): (&str, &str)| form.replace('@', &filler.repeat(count));
        forms.map(|form| FIRST.to_owned() + &fill(form)).into()
    }

    #[test]
    fn every_case_comes_as_soon_as_if_each_write_were_parsed() {
        for (file, size) in padded_files(1500).iter().flat_map(|file| [(file, 1), (file, 64)]) {
            let (times, _) = feed(file, size, false);
            assert_eq!(times.len(), 2);
            assert_eq!(times, feed(file, size, true).0, "{:?}", &file[file.len() - 20..]);
        }
    }

    #[test]
    fn the_work_is_linear() {
        for file in padded_files(100_000) {
            assert!(feed(&file, 64, false).1 < 6 * file.len());
        }
        let garbage = FIRST.to_owned() + &"abc\n".repeat(100_000);
        assert!(feed(&garbage, 64, false).1 < 10 * garbage.len());
    }
}
