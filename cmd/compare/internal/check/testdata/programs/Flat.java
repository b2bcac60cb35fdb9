import java.io.*;

/** All routes in one array, each ending in a 0. A second array says which cells are one square. */
public class Main {
    static int[] map = {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32, 34, 36, 38, 40, 0,
        10, 13, 16, 19, 25, 30, 35, 40, 0, 20, 22, 24, 25, 30, 35, 40, 0, 30, 28, 27, 26, 25, 30, 35, 40, 0};
    static int[] dice = new int[10], pos = new int[4], cell = new int[map.length];
    static int result;

    static void solve(int k, int sum) {
        if (k == 10) { result = Math.max(result, sum); return; }
        next:
        for (int i = 0; i < 4; i++) {
            int old = pos[i], p = old;
            if (old > 0 && map[old] == 0) continue;
            for (int d = 0; d < dice[k]; d++) if (map[++p] == 0) break;
            if (p == 5) p = 22; else if (p == 10) p = 31; else if (p == 15) p = 39;
            for (int j = 0; j < 4; j++) if (j != i && map[p] != 0 && cell[pos[j]] == cell[p]) continue next;
            pos[i] = p;
            solve(k + 1, sum + map[p]);
            pos[i] = old;
        }
    }

    public static void main(String[] args) throws IOException {
        for (int i = 0; i < map.length; i++) cell[i] = i;
        for (int i = 0; i < 4; i++) cell[34 + i] = cell[43 + i] = 26 + i;
        cell[20] = 29;
        String[] words = new BufferedReader(new InputStreamReader(System.in)).readLine().split(" ");
        for (int i = 0; i < 10; i++) dice[i] = Integer.parseInt(words[i]);
        solve(0, 0);
        System.out.println(result);
    }
}
