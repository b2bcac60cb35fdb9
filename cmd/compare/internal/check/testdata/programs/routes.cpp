// A list for each route, all counted from the start. A piece is a route and an index.
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

vector<int> road[4] = {
    {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32, 34, 36, 38, 40},
    {0, 2, 4, 6, 8, 10, 13, 16, 19, 25, 30, 35, 40},
    {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 25, 30, 35, 40},
    {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 28, 27, 26, 25, 30, 35, 40}};
struct Horse { int r, i; } horse[4];
int dice[10], answer;

int toGo(Horse h) { return (int)road[h.r].size() - h.i; }

bool same(Horse a, Horse b) {
  if (a.r == b.r) return a.i == b.i;
  if (toGo(a) != toGo(b)) return false;
  return toGo(a) == 1 || (a.r && b.r && toGo(a) <= 4);
}

void go(int depth, int sum) {
  if (depth == 10) { answer = max(answer, sum); return; }
  for (int k = 0; k < 4; k++) {
    Horse was = horse[k], now = {was.r, was.i + dice[depth]};
    if (toGo(was) <= 0) continue;
    if (now.r == 0 && now.i % 5 == 0 && now.i < 20) now.r = now.i / 5;
    bool done = toGo(now) <= 0, blocked = false;
    for (int j = 0; j < 4; j++) blocked |= !done && same(now, horse[j]);
    if (blocked) continue;
    horse[k] = now;
    go(depth + 1, sum + (done ? 0 : road[now.r][now.i]));
    horse[k] = was;
  }
}

int main() {
  for (int &d : dice) cin >> d;
  go(0, 0);
  cout << answer;
}
