"""A solution that passes all four samples and is wrong. Can you see why?"""

from functools import lru_cache

RIM = [f"r{n}" for n in range(0, 41, 2)]
CENTRE = ["i25", "i30", "i35", "r40"]
ROADS = [
    ["r10", "i13", "i16", "i19"] + CENTRE,
    ["r20", "i22", "i24"] + CENTRE,
    ["r30", "i28", "i27", "i26"] + CENTRE,
    RIM,
]
FINISH = "f0"


def step(square, die):
    for road in ROADS:
        if square in road:
            ahead = road.index(square) + die
            return road[ahead] if ahead < len(road) else FINISH
    return FINISH


@lru_cache(maxsize=None)
def best(dice, pieces):
    if not dice:
        return 0
    scores = [-1000]
    for square in set(pieces):
        target = step(square, dice[0])
        if target == FINISH or target not in pieces:
            moved = list(pieces)
            moved[moved.index(square)] = target
            scores.append(int(target[1:]) + best(dice[1:], tuple(sorted(moved))))
    return max(scores)


print(best(tuple(map(int, input().split())), ("r0",) * 4))
