// A table of next squares, walked a step at a time, with occupancy flags.
#include <iostream>
using namespace std;

const int END = 21;
int nxt[33], turnTo[33], score[33], dice[10], horse[4], ans;
bool used[33];

void init() {
  for (int i = 0; i < 21; i++) { nxt[i] = i + 1; score[i] = 2 * i; }
  nxt[END] = END;
  turnTo[5] = 22; turnTo[10] = 25; turnTo[15] = 27;
  nxt[22] = 23; nxt[23] = 24; nxt[24] = 30;
  nxt[25] = 26; nxt[26] = 30;
  nxt[27] = 28; nxt[28] = 29; nxt[29] = 30;
  nxt[30] = 31; nxt[31] = 32; nxt[32] = 20;
  int inner[] = {13, 16, 19, 22, 24, 28, 27, 26, 25, 30, 35};
  for (int i = 0; i < 11; i++) score[22 + i] = inner[i];
}

void dfs(int cnt, int sum) {
  if (cnt == 10) { ans = max(ans, sum); return; }
  for (int i = 0; i < 4; i++) {
    int from = horse[i], to = from, left = dice[cnt];
    if (from == END) continue;
    if (turnTo[to]) { to = turnTo[to]; left--; }
    while (left--) to = nxt[to];
    if (to != END && used[to]) continue;
    used[from] = false; used[to] = true; horse[i] = to;
    dfs(cnt + 1, sum + score[to]);
    horse[i] = from; used[to] = false; used[from] = true;
  }
}

int main() {
  init();
  for (int i = 0; i < 10; i++) cin >> dice[i];
  dfs(0, 0);
  cout << ans << "\n";
}
