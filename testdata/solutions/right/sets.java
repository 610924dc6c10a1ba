// Reads lines, and joins the bubbles with union-find.
import java.io.*;

class Main {
    static int[] parent;

    static int find(int x) {
        while (parent[x] != x) x = parent[x] = parent[parent[x]];
        return x;
    }

    static void link(char[] g, int W, boolean byColour) {
        parent = new int[g.length + 1];
        for (int i = 0; i <= g.length; i++) parent[i] = i;
        for (int i = 0; i < g.length; i++) {
            int r = i / W, c = i % W, side = c + (r % 2 == 0 ? -1 : 1);
            for (int[] p : new int[][] {{r, c - 1}, {r - 1, c}, {r - 1, side}}) {
                if (p[0] < 0 || p[1] < 0 || p[1] >= W) continue;
                int j = p[0] * W + p[1];
                if (g[i] == 'E' || g[j] == 'E' || (byColour && g[i] != g[j])) continue;
                parent[find(i)] = find(j);
            }
        }
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        PrintWriter out = new PrintWriter(System.out);
        for (String line; (line = in.readLine()) != null;) {
            String[] f = line.trim().split(" ");
            int H = Integer.parseInt(f[0]), W = Integer.parseInt(f[1]);
            int shot = (Integer.parseInt(f[2]) - 1) * W + Integer.parseInt(f[3]) - 1;
            char[] g = new char[H * W];
            for (int r = 0; r < H; r++) (in.readLine().trim() + "E").getChars(0, W, g, r * W);
            link(g, W, true);
            int popped = 0, dropped = 0, ceiling = g.length;
            for (int i = 0; i < g.length; i++)
                if (find(i) == find(shot)) { g[i] = 'E'; popped++; }
            link(g, W, false);
            for (int c = 0; c < W; c++) parent[find(c)] = find(ceiling);
            for (int i = 0; i < g.length; i++)
                if (g[i] != 'E' && find(i) != find(ceiling)) dropped++;
            out.println(popped < 3 ? 0 : popped + dropped);
        }
        out.flush();
    }
}
