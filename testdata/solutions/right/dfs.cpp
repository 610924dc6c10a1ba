// Counts from 1 inside a border, and erases the bubbles that it visits.
#include <cstdio>
#include <cstring>

char g[105][105];
int H, W, h, w;
int dr[6] = {0, 0, -1, -1, 1, 1};
int dc[2][6] = {{-1, 1, 0, 1, 0, 1}, {-1, 1, -1, 0, -1, 0}};

bool bubble(int r, int c) {
    return r >= 1 && r <= H && c >= 1 && c <= W && g[r][c] >= 'a' && g[r][c] <= 'z';
}

int erase(int r, int c, char colour) {
    if (!bubble(r, c) || (colour && g[r][c] != colour)) return 0;
    g[r][c] = 'E';
    int n = 1;
    for (int k = 0; k < 6; k++) n += erase(r + dr[k], c + dc[r % 2][k], colour);
    return n;
}

int main() {
    while (scanf("%d%d%d%d", &H, &W, &h, &w) == 4) {
        memset(g, 0, sizeof g);
        for (int r = 1; r <= H; r++) scanf("%s", g[r] + 1);
        int ans = erase(h, w, g[h][w]);
        if (ans < 3) {
            printf("0\n");
            continue;
        }
        for (int c = 1; c <= W; c++) erase(1, c, 0);
        for (int r = 1; r <= H; r++)
            for (int c = 1; c <= W; c++) ans += bubble(r, c);
        printf("%d\n", ans);
    }
    return 0;
}
