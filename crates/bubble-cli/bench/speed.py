#!/usr/bin/env python3
"""Times `solve` beside tuned.cpp and `wc -l`, and checks its answers: speed.py BINARY [MEGABYTES]."""

import os
import re
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from random import Random

from workloads import MAIN, OTHERS, Maker

HERE = Path(__file__).resolve().parent
Job = tuple[list[str], Path]

# Other spellings of a canonical file.
FORMS: dict[str, Callable[[bytes], bytes]] = {
    "CRLF": lambda text: text.replace(b"\n", b"\r\n"),
    "end spaces": lambda text: text.replace(b"\n", b" \n"),
    "blank lines": lambda text: re.sub(rb"\n(?=[0-9])", b"\n" * 4, text),
}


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


def workload(
    binary: str, name: str, distinct: int, make: Maker | str, size: int
) -> bytes:
    if isinstance(make, str):
        text = subprocess.check_output(
            [binary, "gen", "--cases", str(distinct), *make.split()]
        )
        return text * max(1, size // len(text))
    rng = Random(f"{name}1")
    pool = [make(rng) for _ in range(distinct)]
    return "".join(rng.choices(pool, k=size * distinct // sum(map(len, pool)))).encode()


def measure(binary: str, tuned: str, text: bytes, folder: Path) -> list[float]:
    canonical, forms = folder / "canonical", [folder / name for name in FORMS]
    canonical.write_bytes(text)
    for path in forms:
        path.write_bytes(FORMS[path.name](text))
    os.sync()  # Or writing them out would take a core during the race.
    one, every = [binary, "solve", "--threads", "1"], [binary, "solve"]
    jobs = [(command, canonical) for command in (["wc", "-l"], [tuned], one, every)]
    (wc, theirs, alone, shared, *others), printed = race(
        jobs + [(one, path) for path in forms]
    )
    if len(set(printed[1:])) != 1:
        sys.exit("the answers differ from the baseline's")
    return [theirs / alone, theirs / shared, shared / wc] + [
        other / alone for other in others
    ]


def drip(binary: str, size: int) -> float:
    """The CPU time for a case with `size` blank lines in it, which arrive in writes of 64 bytes."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    pipe = subprocess.PIPE
    with subprocess.Popen(
        [binary, "solve"], stdin=pipe, stdout=pipe, bufsize=0
    ) as child:
        assert child.stdin and child.stdout
        for write in [b"2 2 2 1\naa\n", *[b"\n" * 64] * (size // 64), b"a\n"]:
            child.stdin.write(write)
            time.sleep(0.001)  # So that each write is read alone.
        if child.stdout.readline() != b"3\n":
            sys.exit("the dripped case has the wrong answer")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def show(name: str, ratios: list[float]) -> None:
    print(f"{name:12}" + "".join(f"{ratio:12.2f}" for ratio in ratios), flush=True)


def main(binary: str, megabytes: str = "100") -> None:
    with tempfile.TemporaryDirectory() as folder:
        tuned = f"{folder}/tuned"
        subprocess.run(
            ["g++", "-O3", "-march=native", "-o", tuned, HERE / "tuned.cpp"], check=True
        )
        print(
            "".join(
                f"{head:>12}"
                for head in ["", "1 thread", "all threads", "all / wc", *FORMS]
            )
        )
        for group in MAIN, OTHERS:
            rows = []
            for name, (distinct, make) in group.items():
                text = workload(binary, name, distinct, make, int(megabytes) * 10**6)
                rows.append(measure(binary, tuned, text, Path(folder)))
                show(name, rows[-1])
            show(
                "geo. mean",
                [statistics.geometric_mean(column) for column in zip(*rows)],
            )
        sample = HERE / "../../../testdata/sample.in"
        (theirs, ours), _ = race(
            [([tuned], sample), ([binary, "solve"], sample)], runs=200
        )
        print(f"the sample takes {ours / theirs:.2f} times as long as with tuned.cpp")
        short, long = drip(binary, 20_000), drip(binary, 200_000)
        print(
            f"in 64-byte writes, 20 KB take {short:.3f} s of CPU and 200 KB take {long:.3f} s"
        )


if __name__ == "__main__":
    if not 2 <= len(sys.argv) <= 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
