"""A solution with the flaws that its arguments name. With none it is right."""

import sys
from collections.abc import Callable

Cell = tuple[int, int]
FLAWS = sys.argv[1:]
seen: set[Cell] = set()


def around(row: int, col: int) -> list[Cell]:
    is_indented = (row % 2 == 1) != ("parity-swapped" in FLAWS)
    across = [0, 1 if is_indented or "parity-ignored" in FLAWS else -1]
    if "square-grid" in FLAWS:
        across = [0]
    if "eight-neighbours" in FLAWS:
        across = [-1, 0, 1]
    beside = [(row, col - 1), (row, col if "wrong-neighbour" in FLAWS else col + 1)]
    return beside + [(row + r, col + c) for r in (-1, 1) for c in across]


def flood(todo: list[Cell], joins: Callable[[Cell, Cell], bool]) -> set[Cell]:
    found = set(todo) - seen
    while todo:
        cell = todo.pop()
        if cell not in seen:
            seen.add(cell)
            found.add(cell)
            todo += [other for other in around(*cell) if joins(cell, other)]
    return found


def dropped(board: dict[Cell, str], group: set[Cell]) -> int:
    if "popped-is-empty" in FLAWS:
        board.update(dict.fromkeys(group, "E"))
        seen.clear()
    top = [cell for cell in board if cell[0] == 0 and cell not in seen]
    if "corner-anchor" in FLAWS:
        top = [cell for cell in top if cell == (0, 0)]
    top = [cell for cell in top if board[cell] != "E" or "empty-anchor" in FLAWS]

    def joins(cell: Cell, other: Cell) -> bool:
        return (
            other in board
            and (board[other] != "E" or "through-empty" in FLAWS)
            and (other[0] >= cell[0] or "never-climbs" not in FLAWS)
            and (board[other] == board[cell] or "one-colour-holds" not in FLAWS)
        )

    held = flood(top[:1] if "one-anchor" in FLAWS else top, joins)
    rest = set(board) - group - held
    return sum(board[cell] != "E" or "counts-empty" in FLAWS for cell in rest)


def solve(rows: list[str], shot: Cell) -> int:
    board = {(r, c): x for r, row in enumerate(rows) for c, x in enumerate(row)}
    phantoms = {(r, len(rows[r])): "\0" for r in range(1, len(rows), 2)}
    if "phantom-bubble" in FLAWS:
        board.update(phantoms)
    if "state-leak" not in FLAWS:
        seen.clear()
    group = flood([shot], lambda _, other: board.get(other) == board[shot])
    alike = {cell for cell in board if board[cell] == board[shot]}
    touching = alike & {shot, *around(*shot)}
    if "colour-counted" in FLAWS or ("whole-colour" in FLAWS and len(group) >= 3):
        group = alike
        seen.update(group)
    if "neighbours-only" in FLAWS:
        seen.difference_update(group - touching)
        group = touching
    if "neighbours-counted" in FLAWS and len(touching) < 3:
        return 0
    least = {"pops-any": 1, "pops-pairs": 2, "needs-four": 4}
    if len(group) < next((least[flaw] for flaw in FLAWS if flaw in least), 3):
        return len(group) if "counts-small-group" in FLAWS else 0
    answer = 0 if "drops-only" in FLAWS else len(group)
    answer += 0 if "nothing-falls" in FLAWS else dropped(board, group)
    return answer + (len(phantoms) if "phantom-cell" in FLAWS else 0)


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
