#!/usr/bin/env python3
"""Plants small bugs in a copy of the core, and times how long the fuzzers take to find each.

All the bugs go into one build, each behind a test of the variable BUG, so one is live at a time.
Every run starts from an empty corpus. Times are CPU seconds. The exit code is 1 if any bug lives.
"""

import os
import resource
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
COPY = ROOT / "target/planted"
CORE = COPY / "crates/bubble-core/src"
LIMIT_SECONDS = 120

SWITCH = """
extern crate std;
fn is_planted(bug: usize) -> bool {
    static LIVE: std::sync::LazyLock<Option<usize>> =
        std::sync::LazyLock::new(|| std::env::var("BUG").ok()?.parse().ok());
    *LIVE == Some(bug)
}
"""


class Bug(NamedTuple):
    """`wrong` takes the place of the expression `right`, which occurs once in `file`."""

    target: str
    file: str
    right: str
    wrong: str


BUGS = [
    Bug("reader", "scan.rs", "i8::MIN + 26", "i8::MIN + 27"),
    Bug("reader", "fast_path/mod.rs", "pair[..=stride].ends_with(line_end)", "true"),
    Bug("reader", "fast_path/mod.rs", "reported.contains(Remark::EmptyShot)", "true"),
    Bug("engines", "bfs.rs", "self.board.grid().with_spare_row()",
        "crate::Grid { cols: self.board.grid().cols.min(64), ..self.board.grid() }"),
    Bug("engines", "one_word.rs", "back >> self.stride", "set >> self.stride"),
    Bug("engines", "one_word.rs", "(1 << cols) - 1", "(1 << (cols - 1)) - 1"),
    Bug("engines", "one_vector.rs", "after << 63", "self.empty()"),
    Bug("engines", "one_vector.rs", "(before | before >> 1)", "before"),
    Bug("engines", "scan.rs", "self.len.wrapping_neg() % 64", "self.len.wrapping_neg() % 64 % 63"),
    Bug("engines", "scan.rs", "index_of(shot, stride)", "index_of(shot, cols)"),
    Bug("large", "text_bfs.rs", "-stride - 1", "-stride"),
    Bug("large", "source_count.rs", "found > most", "found > most + 1"),
    Bug("large", "any_size.rs", "(top_row >> 64) as u64", "(top_row >> 64) as u64 & !1"),
    Bug("large", "raster_fill.rs", "far >> 1 & open & !far == 0", "far >> 1 & open & !far < 2"),
    Bug("large", "raster_fill.rs", "later | backward(word, 63)", "later"),
    Bug("large", "junctions.rs", "runs.simd_eq(u64::MAX).any_true()", "false"),
    Bug("large", "labelling.rs", "unreached == 0", "unreached <= 1"),
    Bug("large", "union_find.rs", "a.min(b)", "b"),
    Bug("flight", "sweep.rs", "<= RESOLUTION",
        "<= if left.flight.cell() == right.flight.cell() { 0.1 } else { RESOLUTION }"),
]  # fmt: skip
TARGETS = sorted({bug.target for bug in BUGS})


def build() -> None:
    for folder in ("crates", "fuzz"):
        ignore = shutil.ignore_patterns("target", "corpus", "artifacts")
        shutil.rmtree(COPY / folder, ignore_errors=True)
        shutil.copytree(ROOT / folder, COPY / folder, ignore=ignore)
    for name in ("Cargo.toml", "Cargo.lock"):
        shutil.copy(ROOT / name, COPY)
    for number, bug in enumerate(BUGS):
        [path] = CORE.rglob(bug.file)
        code = path.read_text()
        if code.count(bug.right) != 1:
            sys.exit(f"{bug.file} no longer has `{bug.right}` exactly once")
        either = (
            f"(if crate::is_planted({number}) {{ {bug.wrong} }} else {{ {bug.right} }})"
        )
        path.write_text(code.replace(bug.right, either))
    lib = CORE / "lib.rs"
    lib.write_text("#![allow(unused_parens)]\n" + lib.read_text() + SWITCH)
    env = os.environ | {"CARGO_PROFILE_RELEASE_LTO": "off"}
    for target in TARGETS:
        command = ["cargo", "fuzz", "build", "-s", "none", target]
        subprocess.run(command, cwd=COPY, env=env, check=True)


def seconds_to_fail(target: str, bug: int | None, limit: int) -> float | None:
    """The CPU time until `target` panics or hangs, unless it has not within `limit`."""
    [binary] = COPY.glob(f"target/*/release/{target}")
    with tempfile.TemporaryDirectory() as folder:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        run = subprocess.run(
            [binary, "-seed=1", "-timeout=5"],
            cwd=folder,
            env=os.environ | {"BUG": str(bug), "RUST_BACKTRACE": "0"},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (limit, limit)),
            capture_output=True,
            check=False,
        )
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    has_failed = b"panicked at" in run.stderr or b"libFuzzer: timeout" in run.stderr
    return seconds if has_failed else None


def main() -> int:
    build()
    for target in TARGETS:
        if seconds_to_fail(target, None, 3) is not None:
            sys.exit(f"{target} fails with no bug planted")
    survivors = 0
    for number, bug in enumerate(BUGS):
        seconds = seconds_to_fail(bug.target, number, LIMIT_SECONDS)
        survivors += seconds is None
        time = "not found" if seconds is None else f"{seconds:.1f} s"
        print(
            f"{time:>9}  {bug.target:8} {bug.file:17} {bug.right} -> {bug.wrong}",
            flush=True,
        )
    return int(survivors > 0)


if __name__ == "__main__":
    sys.exit(main())
