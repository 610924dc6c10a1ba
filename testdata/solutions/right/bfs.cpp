// Reads a character at a time, and keeps its queue in an array.
#include <cstring>
#include <iostream>
using namespace std;

char g[105][105];
bool seen[105][105];
int H, W, head, tail, qr[10005], qc[10005];

int width(int r) { return W - r % 2; }

void push(int r, int c, char colour) {
    if (r < 0 || r >= H || c < 0 || c >= width(r)) return;
    if (seen[r][c] || g[r][c] == 'E' || (colour && g[r][c] != colour)) return;
    seen[r][c] = true;
    qr[tail] = r, qc[tail++] = c;
}

int bfs(int r0, int c0, char colour) {
    head = tail = 0;
    push(r0, c0, colour);
    while (head < tail) {
        int r = qr[head], c = qc[head++];
        int side = r % 2 ? c + 1 : c - 1;
        push(r, c - 1, colour), push(r, c + 1, colour);
        push(r - 1, c, colour), push(r - 1, side, colour);
        push(r + 1, c, colour), push(r + 1, side, colour);
    }
    return tail;
}

int main() {
    int h, w;
    while (cin >> H >> W >> h >> w) {
        int total = 0, held = 0;
        memset(seen, 0, sizeof seen);
        for (int r = 0; r < H; r++)
            for (int c = 0; c < width(r); c++) {
                cin >> g[r][c];
                if (g[r][c] != 'E') total++;
            }
        int group = bfs(h - 1, w - 1, g[h - 1][w - 1]);
        for (int c = 0; c < W; c++) held += bfs(0, c, 0);
        cout << (group >= 3 ? total - held : 0) << endl;
    }
}
