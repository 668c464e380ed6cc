version: 1
world: grid
grid:
  cells: { "#": wall, ".": open, X: hazard, G: goal }
  header: [height, width]
  start: { row: 0, column: 0 }
  blocked: stay
  atGoal: exit
  heading: right
aliases: { ahead: moveForward }
methods: [moveForward, turnRight, turnLeft]
files: [Solver]
provided: [Driver.js]
main: Driver
limits: { filesMb: 1 }
tests:
  - { id: walk, points: 1, maze: maze.txt, checks: [reaches-goal, follows-route], moves: RDR }
  - { id: text, points: 2, maze: maze.txt, args: [7], input: typed, inputFiles: [maze.txt.note], checks: [{ check: prints, text: "7 typed noted" }] }
  - { id: style, points: 4, checks: [{ check: avoids, what: [loop] }] }
