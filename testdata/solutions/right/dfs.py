"""Reads words, keeps the bubbles in a dictionary, and recurses."""

import sys

sys.setrecursionlimit(100000)
board: dict[tuple[int, int], str] = {}


def remove(r: int, c: int, colour: str) -> int:
    if (r, c) not in board or (colour and board[r, c] != colour):
        return 0
    del board[r, c]
    d = c - 1 if r % 2 == 1 else c + 1
    count = 1
    for y, x in (r, c - 1), (r, c + 1), (r - 1, c), (r - 1, d), (r + 1, c), (r + 1, d):
        count += remove(y, x, colour)
    return count


words = sys.stdin.read().split()
at = 0
while at < len(words):
    height, width, h, w = map(int, words[at : at + 4])
    board.clear()
    for r in range(1, height + 1):
        for c, cell in enumerate(words[at + 3 + r], 1):
            if cell != "E":
                board[r, c] = cell
    at += 4 + height
    popped = remove(h, w, board[h, w])
    for c in range(1, width + 1):
        remove(1, c, "")
    print(popped + len(board) if popped >= 3 else 0)
