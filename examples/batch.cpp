// A right solution that answers every line of its input, so that compare sweep
// --batch can prove it. A judge gives it one line, and accepts it as it is.
#include <cstdio>

const int FINISH = 32;
const int score[] = {0,  2,  4,  6,  8,  10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32,
                     34, 36, 38, 40, 13, 16, 19, 22, 24, 28, 27, 26, 25, 30, 35, 0};
const int onward[] = {1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15, 16, 17,
                      18, 19, 20, 32, 22, 23, 29, 25, 29, 27, 28, 29, 30, 31, 20, 32};
int destination[33][6], dice[10], piece[4], best;
bool taken[33];

void search(int turn, int sum) {
  // No square scores more than 40, so this play can no longer be the best.
  if (sum + 40 * (10 - turn) <= best) return;
  if (turn == 10) {
    best = sum;
    return;
  }
  for (int &at : piece) {
    int from = at, to = destination[from][dice[turn]];
    if (from != FINISH && !taken[to]) {
      at = to, taken[from] = false, taken[to] = to != FINISH;
      search(turn + 1, sum + score[to]);
      at = from, taken[from] = true, taken[to] = false;
    }
    if (from == 0) break;  // the pieces on start are all alike
  }
}

bool readGame() {
  for (int &die : dice)
    if (scanf("%d", &die) != 1) return false;
  return true;
}

int main() {
  for (int from = 0; from <= FINISH; from++) {
    destination[from][1] = from == 5 ? 21 : from == 10 ? 24 : from == 15 ? 26 : onward[from];
    for (int die = 2; die <= 5; die++) destination[from][die] = onward[destination[from][die - 1]];
  }
  while (readGame()) {
    best = 0;
    search(0, 0);
    printf("%d\n", best);
  }
}
