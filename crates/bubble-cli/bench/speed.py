#!/usr/bin/env python3
"""Times `solve` beside tuned.cpp and `wc -l`, and checks its answers: speed.py BINARY [MEGABYTES]."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from workloads import MAIN, OTHERS, Maker

HERE = Path(__file__).resolve().parent
Job = tuple[list[str], Path]


def race(jobs: list[Job], runs: int = 7) -> tuple[list[float], list[bytes]]:
    """The best time of each command on its input, taking turns, and what each printed."""
    best, printed = [float("inf")] * len(jobs), [b""] * len(jobs)
    for _ in range(runs):
        for index, (command, path) in enumerate(jobs):
            with path.open("rb") as source, tempfile.TemporaryFile() as sink:
                start = time.perf_counter()
                subprocess.run(command, stdin=source, stdout=sink, check=True)
                best[index] = min(best[index], time.perf_counter() - start)
                sink.seek(0)
                printed[index] = sink.read()
    return best, printed


def workload(binary: str, name: str, distinct: int, make: Maker | str, size: int) -> bytes:
    if isinstance(make, str):
        text = subprocess.check_output([binary, "gen", "--cases", str(distinct), *make.split()])
        return text * max(1, size // len(text))
    rng = Random(f"{name}1")
    pool = [make(rng) for _ in range(distinct)]
    return "".join(rng.choices(pool, k=size * distinct // sum(map(len, pool)))).encode()


def measure(binary: str, tuned: str, text: bytes, folder: Path) -> list[float]:
    lf, crlf = folder / "lf.in", folder / "crlf.in"
    lf.write_bytes(text)
    crlf.write_bytes(text.replace(b"\n", b"\r\n"))
    os.sync()  # Or writing them out would take a core during the race.
    one, every = [binary, "solve", "--threads", "1"], [binary, "solve"]
    times, printed = race([([tuned], lf), (one, lf), (every, lf), (one, crlf), (["wc", "-l"], lf)])
    if len(set(printed[:4])) != 1:
        sys.exit("the answers differ from the baseline's")
    return [times[0] / times[1], times[0] / times[2], times[2] / times[4], times[3] / times[1]]


def show(name: str, ratios: list[float]) -> None:
    print(f"{name:12}" + "".join(f"{ratio:12.2f}" for ratio in ratios), flush=True)


def main(binary: str, megabytes: str = "100") -> None:
    with tempfile.TemporaryDirectory() as folder:
        tuned = f"{folder}/tuned"
        subprocess.run(["g++", "-O3", "-march=native", "-o", tuned, HERE / "tuned.cpp"], check=True)
        print(f"{'':12}{'1 thread':>12}{'all threads':>12}{'all / wc':>12}{'CRLF / LF':>12}")
        for group in MAIN, OTHERS:
            rows = []
            for name, (distinct, make) in group.items():
                text = workload(binary, name, distinct, make, int(megabytes) * 10**6)
                rows.append(measure(binary, tuned, text, Path(folder)))
                show(name, rows[-1])
            show("geo. mean", [statistics.geometric_mean(column) for column in zip(*rows)])
        sample = HERE / "../../../testdata/sample.in"
        (theirs, ours), _ = race([([tuned], sample), ([binary, "solve"], sample)], runs=200)
        print(f"the sample takes {ours / theirs:.2f} times as long as with tuned.cpp")


if __name__ == "__main__":
    if not 2 <= len(sys.argv) <= 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
