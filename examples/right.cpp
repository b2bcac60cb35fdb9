// A right solution: plain backtracking, in which pieces leave the start in order.
#include <algorithm>
#include <cstdio>

const int FINISH = 32;
const int score[] = {0,  2,  4,  6,  8,  10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32,
                     34, 36, 38, 40, 13, 16, 19, 22, 24, 28, 27, 26, 25, 30, 35, 0};
const int onward[] = {1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15, 16, 17,
                      18, 19, 20, 32, 22, 23, 29, 25, 29, 27, 28, 29, 30, 31, 20, 32};
int dice[10], piece[4];

int destination(int from, int die) {
  int to = from == 5 ? 21 : from == 10 ? 24 : from == 15 ? 26 : onward[from];
  while (--die) to = onward[to];
  return to;
}

bool blocked(int to) { return to != FINISH && std::count(piece, piece + 4, to); }

int best(int turn) {
  if (turn == 10) return 0;
  int most = -1000;
  for (int i = 0; i < 4; i++) {
    int from = piece[i], to = destination(from, dice[turn]);
    if (from == FINISH || blocked(to)) continue;
    piece[i] = to;
    most = std::max(most, score[to] + best(turn + 1));
    piece[i] = from;
    if (from == 0) break;
  }
  return most;
}

int main() {
  for (int &die : dice) scanf("%d", &die);
  printf("%d\n", best(0));
}
