// Reads with a Scanner, and recurses in a thread with a large stack.
import java.util.*;

class Main {
    static char[][] g;
    static boolean[][] seen;
    static int count;

    static void dfs(int r, int c, char colour) {
        if (r < 0 || r >= g.length || c < 0 || c >= g[r].length) return;
        if (seen[r][c] || g[r][c] == 'E' || (colour != '*' && g[r][c] != colour)) return;
        seen[r][c] = true;
        count++;
        dfs(r, c - 1, colour);
        dfs(r, c + 1, colour);
        for (int y = r - 1; y <= r + 1; y += 2) {
            dfs(y, c, colour);
            dfs(y, r % 2 == 0 ? c - 1 : c + 1, colour);
        }
    }

    static void solve() {
        Scanner in = new Scanner(System.in);
        while (in.hasNextInt()) {
            int H = in.nextInt(), W = in.nextInt(), h = in.nextInt() - 1, w = in.nextInt() - 1;
            g = new char[H][];
            for (int r = 0; r < H; r++) g[r] = in.next().toCharArray();
            seen = new boolean[H][W];
            count = 0;
            dfs(h, w, g[h][w]);
            int answer = count;
            for (int c = 0; c < W; c++) dfs(0, c, '*');
            int fallen = 0;
            for (int r = 0; r < H; r++)
                for (int c = 0; c < g[r].length; c++)
                    if (g[r][c] != 'E' && !seen[r][c]) fallen++;
            System.out.println(answer < 3 ? 0 : answer + fallen);
        }
    }

    public static void main(String[] args) {
        new Thread(null, Main::solve, "", 1 << 26).start();
    }
}
