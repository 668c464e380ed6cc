# A base class whose walls stand between cells. The mazes are redrawn with a cell for each wall, so a move is two steps.
world: grid
grid: { heading: right, blocked: halt }
files: [MazeKarel]
provided: [kit/Karel.java, kit/Driver.java]
main: Driver
checks: [reaches-goal]
tests:
  - { id: corridor, points: 10, maze: corridor.txt }
  - { id: fork, points: 10, maze: fork.txt }
