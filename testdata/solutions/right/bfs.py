"""Reads lines, and searches with a queue and a set."""

from collections import deque

Cell = tuple[int, int]
EVEN = [(0, -1), (0, 1), (-1, -1), (-1, 0), (1, -1), (1, 0)]
ODD = [(0, -1), (0, 1), (-1, 0), (-1, 1), (1, 0), (1, 1)]


def bfs(grid: list[list[str]], starts: list[Cell], colour: str) -> set[Cell]:
    seen = set(starts)
    queue = deque(starts)
    while queue:
        r, c = queue.popleft()
        for dr, dc in ODD if r % 2 else EVEN:
            y, x = r + dr, c + dc
            if not (0 <= y < len(grid) and 0 <= x < len(grid[y])):
                continue
            if (y, x) in seen or grid[y][x] == "E":
                continue
            if not colour or grid[y][x] == colour:
                seen.add((y, x))
                queue.append((y, x))
    return seen


def main() -> None:
    while True:
        try:
            height, width, h, w = map(int, input().split())
        except EOFError:
            break
        grid = [list(input().strip()) for _ in range(height)]
        group = bfs(grid, [(h - 1, w - 1)], grid[h - 1][w - 1])
        if len(group) < 3:
            print(0)
            continue
        for r, c in group:
            grid[r][c] = "E"
        held = bfs(grid, [(0, c) for c in range(width) if grid[0][c] != "E"], "")
        left = sum(cell != "E" for row in grid for cell in row)
        print(len(group) + left - len(held))


main()
