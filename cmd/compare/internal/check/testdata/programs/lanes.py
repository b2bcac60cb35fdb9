"""Separate lanes for the rim, the three shortcuts and the centre. A piece is a lane and an index."""
from functools import lru_cache

lanes = [list(range(0, 40, 2)), [13, 16, 19], [22, 24], [28, 27, 26], [25, 30, 35], [40]]
after = [5, 4, 4, 4, 5, 6]
OUT = (6, 0)
dice = [int(word) for word in input().split()]


def move(lane, index, steps):
    if lane == 0 and index in (5, 10, 15):
        lane, index = index // 5, -1
    index += steps
    while lane < 6 and index >= len(lanes[lane]):
        lane, index = after[lane], index - len(lanes[lane])
    return (lane, index) if lane < 6 else OUT


@lru_cache(maxsize=None)
def dfs(turn, horses):
    if turn == 10:
        return 0
    best = -999
    for i, horse in enumerate(horses):
        if horse == OUT:
            continue
        to = move(*horse, dice[turn])
        if to != OUT and to in horses:
            continue
        gain = 0 if to == OUT else lanes[to[0]][to[1]]
        best = max(best, gain + dfs(turn + 1, tuple(sorted(horses[:i] + (to,) + horses[i + 1:]))))
    return best


print(max(dfs(0, ((0, 0),) * 4), 0))
