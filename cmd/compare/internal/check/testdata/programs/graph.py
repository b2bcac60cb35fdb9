"""A list of each square's neighbours: a blue square has two."""
import sys

graph = [[i + 1] for i in range(20)] + [[32], [22], [23], [29], [25], [29], [27], [28], [29], [30], [31], [20], [32]]
graph[5].append(21)
graph[10].append(24)
graph[15].append(26)
score = [2 * i for i in range(21)] + [13, 16, 19, 22, 24, 28, 27, 26, 25, 30, 35, 0]
dice = list(map(int, sys.stdin.readline().split()))

states = {(0, 0, 0, 0): 0}
for die in dice:
    following = {}
    for horses, total in states.items():
        for i in range(4):
            if horses[i] == 32:
                continue
            x = graph[horses[i]][-1]
            for _ in range(1, die):
                x = graph[x][0]
            if x == 32 or x not in horses:
                key = tuple(sorted(horses[:i] + (x,) + horses[i + 1:]))
                following[key] = max(following.get(key, 0), total + score[x])
    states = following
print(max(states.values(), default=0))
