// Right, but too slow on purpose: it searches for the ceiling afresh from every bubble.
#include <iostream>
#include <string>
#include <utility>
#include <vector>
using namespace std;

using Cell = pair<int, int>;
vector<string> board;

// The bubbles connected to `start`: those of `colour`. With 0, any, until the top row is reached.
vector<Cell> connected(Cell start, char colour) {
    vector<string> unseen = board;
    vector<Cell> found;
    auto visit = [&](int row, int col) {
        if (row < 0 || row >= (int)board.size() || col < 0 || col >= (int)board[row].size()) return;
        if (unseen[row][col] == 'E' || (colour && board[row][col] != colour)) return;
        unseen[row][col] = 'E';
        found.push_back({row, col});
    };
    visit(start.first, start.second);
    for (size_t next = 0; next < found.size(); next++) {
        int row = found[next].first, col = found[next].second, side = row % 2 ? col + 1 : col - 1;
        if (!colour && row == 0) break;
        visit(row, col - 1), visit(row, col + 1);
        visit(row - 1, col), visit(row - 1, side);
        visit(row + 1, col), visit(row + 1, side);
    }
    return found;
}

int main() {
    for (int height, width, h, w; cin >> height >> width >> h >> w;) {
        board.resize(height);
        for (string& row : board) cin >> row;
        vector<Cell> group = connected({h - 1, w - 1}, board[h - 1][w - 1]);
        for (Cell cell : group) board[cell.first][cell.second] = 'E';
        int removed = group.size();
        for (int row = 0; row < height; row++) {
            for (int col = 0; col < (int)board[row].size(); col++) {
                bool drops = board[row][col] != 'E';
                for (Cell cell : connected({row, col}, 0)) drops &= cell.first > 0;
                removed += drops;
            }
        }
        cout << (group.size() < 3 ? 0 : removed) << '\n';
    }
}
