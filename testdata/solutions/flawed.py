"""A solution with the flaws that its arguments name: flawed.py [FLAW]... With none it is right."""

import sys
from collections.abc import Callable

Cell = tuple[int, int]
FLAWS = sys.argv[1:]
seen: set[Cell] = set()


def around(row: int, col: int) -> list[Cell]:
    side = 1 if (row % 2 == 1) != ("parity-swapped" in FLAWS) else -1
    across = [0] if "square-grid" in FLAWS else [-1, 0, 1] if "eight-neighbours" in FLAWS else [0, side]
    return [(row, col - 1), (row, col + 1)] + [(row + r, col + c) for r in (-1, 1) for c in across]


def flood(start: Cell, joins: Callable[[Cell], bool]) -> int:
    count, todo = 0, [start]
    while todo:
        cell = todo.pop()
        if cell not in seen and joins(cell):
            seen.add(cell)
            count += 1
            for other in around(*cell):
                if "recursive" in FLAWS:
                    count += flood(other, joins)
                else:
                    todo.append(other)
    return count


def solve(rows: list[str], shot: Cell) -> int:
    board = {(r, c): x for r, row in enumerate(rows) for c, x in enumerate(row) if x != "E"}
    if "phantom-bubble" in FLAWS:
        board.update({(r, len(rows[r])): "\0" for r in range(1, len(rows), 2)})
    if "state-leak" not in FLAWS:
        seen.clear()
    popped = flood(shot, lambda cell: board.get(cell) == board[shot])
    if popped < (2 if "pops-pairs" in FLAWS else 4 if "needs-four" in FLAWS else 3):
        return popped if "counts-small-group" in FLAWS else 0
    if "nothing-falls" in FLAWS:
        return popped
    top = [cell for cell in board if cell[0] == 0 and cell not in seen]
    held = sum(flood(cell, board.__contains__) for cell in (top[:1] if "one-anchor" in FLAWS else top))
    return len(board) - held + (len(rows) // 2 if "phantom-cell" in FLAWS else 0)


text = sys.stdin.buffer.read().decode()
if "picky" in FLAWS and ("\r" in text or " \n" in text or not text.endswith("\n")):
    sys.exit("untidy input")
words = iter(text.split())
for height in words:
    _, h, w = (int(next(words)) for _ in range(3))
    answer = solve([next(words) for _ in range(int(height))], (h - 1, w - 1))
    print(answer + ("seven-is-eight" in FLAWS and answer == 7), end=" \r\n")
    if "first-case-only" in FLAWS:
        break
