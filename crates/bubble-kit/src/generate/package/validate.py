#!/usr/bin/env python3
"""Exits with 42 if standard input keeps the statement to the byte, and else with 43."""

import re
import sys
from typing import NoReturn

MAX_CASES = 1000
MAX_SIDE = 100
HEADER = re.compile(b" ".join([rb"([1-9][0-9]{0,2})"] * 4) + b"\n")

line_number = 0


def reject(reason: str) -> NoReturn:
    print(f"line {line_number}: {reason}", file=sys.stderr)
    sys.exit(43)


def read_line() -> bytes:
    global line_number
    line_number += 1
    return sys.stdin.buffer.readline(MAX_SIDE + 1)


def check_case(header: bytes) -> None:
    numbers = HEADER.fullmatch(header)
    if not numbers:
        reject("expected `H W h w`, with single spaces and a line feed")
    height, width, shot_row, shot_col = map(int, numbers.groups())
    if not (2 <= height <= MAX_SIDE and 2 <= width <= MAX_SIDE):
        reject(f"H and W must be from 2 to {MAX_SIDE}")

    bubbles: set[tuple[int, int]] = set()
    for row in range(1, height + 1):
        line, cells = read_line(), width if row % 2 else width - 1
        if not re.fullmatch(rb"[a-zE]{%d}\n" % cells, line):
            reject(f"expected {cells} cells, each a to z or E, and a line feed")
        bubbles.update((row, c + 1) for c in range(cells) if line[c] != ord("E"))
    if (shot_row, shot_col) not in bubbles:
        reject("in the case that ends here, the shot is not on a bubble")

    todo = [(1, col) for col in range(1, width + 1)]
    while todo:
        row, col = todo.pop()
        if (row, col) in bubbles:
            bubbles.remove((row, col))
            side = col - 1 if row % 2 else col + 1
            todo += [(row, col - 1), (row, col + 1)]
            todo += [(r, c) for r in (row - 1, row + 1) for c in (col, side)]
    if bubbles:
        reject(f"in the case that ends here, the bubble at {min(bubbles)} floats")


def main() -> None:
    header = read_line()
    for _ in range(MAX_CASES):
        check_case(header)
        header = read_line()
        if not header:
            sys.exit(42)
    reject(f"more than {MAX_CASES} cases")


main()
