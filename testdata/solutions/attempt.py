"""A contestant's attempt, with one mistake in it. The README has `stress` find it."""

import sys

Cell = tuple[int, int]


def take(board: dict[Cell, str], todo: list[Cell], colours: str) -> int:
    """Removes and counts the bubbles of `colours` that are connected to `todo`."""
    count = 0
    while todo:
        row, col = todo.pop()
        if board.get((row, col), "E") in colours:
            del board[row, col]
            count += 1
            side = 1 if row % 2 else -1
            todo += [(row, col - 1), (row, col + 1)]
            todo += [(r, c) for r in (row - 1, row + 1) for c in (col, col + side)]
    return count


words = iter(sys.stdin.read().split())
for height in words:
    _, h, w = (int(next(words)) for _ in range(3))
    rows = [next(words) for _ in range(int(height))]
    board = {
        (r, c): x for r, row in enumerate(rows) for c, x in enumerate(row) if x != "E"
    }
    popped = take(board, [(h - 1, w - 1)], board[h - 1, w - 1])
    take(
        board,
        [cell for cell in board if cell[0] == 0][:1],
        "abcdefghijklmnopqrstuvwxyz",
    )
    print(popped + len(board) if popped >= 3 else 0)
