import java.util.Scanner;

/** Linked nodes, each with a flag that says whether a piece stands on it. */
public class Main {
    static class Node {
        int score;
        boolean taken;
        Node next, blue;

        Node(int score, Node next) { this.score = score; this.next = next; }
    }

    static Node end = new Node(0, null);
    static Node[] horses = new Node[4];
    static int[] dice = new int[10];
    static int max;

    static Node chain(Node last, int... scores) {
        for (int i = scores.length - 1; i >= 0; i--) last = new Node(scores[i], last);
        return last;
    }

    static void dfs(int depth, int sum) {
        if (depth == 10) { max = Math.max(max, sum); return; }
        for (int i = 0; i < 4; i++) {
            Node from = horses[i], to = from;
            if (from == end) continue;
            for (int step = 0; step < dice[depth] && to != end; step++) to = step == 0 && to.blue != null ? to.blue : to.next;
            if (to != end && to.taken) continue;
            from.taken = false; to.taken = true; horses[i] = to;
            dfs(depth + 1, sum + to.score);
            from.taken = true; to.taken = false; horses[i] = from;
        }
    }

    public static void main(String[] args) {
        Node forty = chain(end, 40), centre = chain(forty, 25, 30, 35);
        Node thirty = chain(forty, 30, 32, 34, 36, 38), twenty = chain(thirty, 20, 22, 24, 26, 28), ten = chain(twenty, 10, 12, 14, 16, 18);
        ten.blue = chain(centre, 13, 16, 19);
        twenty.blue = chain(centre, 22, 24);
        thirty.blue = chain(centre, 28, 27, 26);
        java.util.Arrays.fill(horses, chain(ten, 0, 2, 4, 6, 8));
        Scanner in = new Scanner(System.in);
        for (int i = 0; i < 10; i++) dice[i] = in.nextInt();
        dfs(0, 0);
        System.out.println(max);
    }
}
