"""The benchmark's boards. Every case is valid."""

from collections.abc import Callable
from random import Random

Cell = tuple[int, int]
Board = dict[Cell, str]
Maker = Callable[[Random], str]


def around(row: int, col: int) -> list[Cell]:
    side = 1 if row % 2 else -1
    return [(row, col - 1), (row, col + 1)] + [
        (r, c) for c in (col, col + side) for r in (row - 1, row + 1)
    ]


def cells(height: int, width: int) -> list[Cell]:
    return [(r, c) for r in range(height) for c in range(width - r % 2)]


def case(
    rng: Random, height: int, width: int, board: Board, shot: Cell | None = None
) -> str:
    """The part of `board` that hangs from the top row, with the shot anywhere unless it is given."""
    todo = [cell for cell in board if cell[0] == 0]
    kept = {cell: board[cell] for cell in todo}
    while todo:
        for cell in around(*todo.pop()):
            if cell in board and cell not in kept:
                kept[cell] = board[cell]
                todo.append(cell)
    row, col = shot or rng.choice(list(kept))
    rows = (
        "".join(kept.get((r, c), "E") for c in range(width - r % 2))
        for r in range(height)
    )
    return f"{height} {width} {row + 1} {col + 1}\n" + "\n".join(rows) + "\n"


def scatter(rng: Random, height: int, width: int, colours: str, fill: float) -> str:
    board = {
        cell: rng.choice(colours)
        for cell in cells(height, width)
        if rng.random() < fill
    }
    board.setdefault((0, rng.randrange(width)), colours[0])
    return case(rng, height, width, board)


def tiled(*tile: str) -> Maker:
    board = {(r, c): tile[r % len(tile)][c % len(tile[0])] for r, c in cells(100, 100)}
    return lambda rng: case(rng, 100, 100, board)


def snake(rng: Random) -> str:
    """One path down and up every other column; the shot cuts it near its end."""
    height, width = rng.randint(94, 100), rng.randint(94, 100)
    board = {(0, 0): "b", (1, 0): "b"}
    for turn, col in enumerate(range(0, width - 2, 2)):
        board.update({(r, col): "b" for r in range(2, height)})
        board[2 if turn % 2 else height - 1, col + 1] = "b"
    col = max(col for _, col in board) // 2 * 2 - 2 * rng.randrange(3)
    row = rng.randrange(10, 80)
    board.update({(row + i, col): "a" for i in range(3)})
    return case(rng, height, width, board, (row, col))


def maze(rng: Random) -> str:
    """A depth-first tree of one colour."""
    board, path = {(0, 0): "b"}, [(0, 0)]
    inside = {cell for cell in cells(100, 100) if cell[0] > 0}
    while path:
        free = [
            cell for cell in around(*path[-1]) if cell in inside and cell not in board
        ]
        free = [
            cell for cell in free if sum(other in board for other in around(*cell)) == 1
        ]
        if free:
            path.append(rng.choice(free))
            board[path[-1]] = "b"
        else:
            path.pop()
    return case(rng, 100, 100, board)


# Each is how many distinct cases a file draws from, and what makes one: a function, or options of `gen`.
Workloads = dict[str, tuple[int, Maker | str]]

MAIN: Workloads = {
    "dense": (120, lambda rng: scatter(rng, 100, 100, "abcd", 1.0)),
    "mono": (20, lambda rng: scatter(rng, 100, 100, rng.choice("abcxyz"), 1.0)),
    "holes": (120, lambda rng: scatter(rng, 100, 100, "ab", 0.6)),
    "snake": (60, snake),
    "maze": (40, maze),
    "game": (
        8000,
        lambda rng: scatter(rng, rng.randint(8, 14), rng.randint(8, 12), "abcd", 0.8),
    ),
}

OTHERS: Workloads = {
    "spiral": (60, "--shape spiral --size 100x100"),
    "comb": (60, "--shape comb --size 100x100"),
    "stripes": (40, tiled("ab")),
    "bands": (40, tiled("a", "b")),
    "checkers": (40, tiled("ab", "ba")),
    "tall": (2000, lambda rng: scatter(rng, 100, rng.randint(2, 6), "ab", 0.95)),
    "flat": (2000, lambda rng: scatter(rng, rng.randint(2, 6), 100, "abc", 0.9)),
    "tiny": (
        20000,
        lambda rng: scatter(rng, rng.randint(2, 4), rng.randint(2, 4), "ab", 0.9),
    ),
    "any-size": (
        400,
        lambda rng: scatter(rng, rng.randint(2, 100), rng.randint(2, 100), "abc", 0.8),
    ),
    # The hardest known: two for the flood, and two where the baseline has least to do.
    "two-colours": (100, lambda rng: scatter(rng, 100, 100, "ab", 1.0)),
    "mesh": (40, tiled("aba", "aab")),
    "flat-snake": (500, "--shape snake --size 6x100"),
    "no-pop": (40, tiled("abc", "cab")),
}
