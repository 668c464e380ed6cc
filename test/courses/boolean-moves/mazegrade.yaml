# A term in which a move says whether it got through.
world: grid
grid:
  cells: { S: start, J: goal, D: wall, "-": open }
  header: [height, width]
files: [P6]
checks: [reaches-goal]
tests:
  - { id: plain, points: 10, maze: plain.txt }
  - { id: corner, points: 10, maze: corner.txt }
# The course promises mazes that a greedy walk gets through, which only this solution tells sweep.
examples: [{ path: right, score: 20 }]
