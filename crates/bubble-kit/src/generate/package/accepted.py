#!/usr/bin/env python3
"""Two searches: one finds the shot's group, and one what still hangs without it."""

import sys

Cell = tuple[int, int]  # A row and a column, both counted from 1.


def neighbours(row: int, col: int) -> list[Cell]:
    # Even rows are set in by half a cell, so odd and even rows lean opposite ways.
    side = col - 1 if row % 2 == 1 else col + 1
    cells = [(row, col - 1), (row, col + 1)]
    for other_row in (row - 1, row + 1):
        cells += [(other_row, col), (other_row, side)]
    return cells


def connected(starts: list[Cell], allowed: set[Cell]) -> set[Cell]:
    """The cells that can be reached from `starts` through `allowed`."""
    # A stack of our own, since recursion could go 9,950 calls deep.
    reached, stack = set(starts), list(starts)
    while stack:
        for cell in neighbours(*stack.pop()):
            if cell in allowed and cell not in reached:
                reached.add(cell)
                stack.append(cell)
    return reached


def removed(colours: dict[Cell, str], shot: Cell) -> int:
    alike = {cell for cell in colours if colours[cell] == colours[shot]}
    group = connected([shot], alike)
    if len(group) < 3:
        return 0
    left = set(colours) - group
    held = connected([(row, col) for row, col in left if row == 1], left)
    return len(colours) - len(held)


def main() -> None:
    for header in sys.stdin:
        height, _width, shot_row, shot_col = map(int, header.split())
        colours = {}
        for row in range(1, height + 1):
            for col, letter in enumerate(next(sys.stdin).strip(), start=1):
                if letter != "E":
                    colours[row, col] = letter
        print(removed(colours, (shot_row, shot_col)))


main()
