version: 1
world: grid
grid: { cells: { "#": wall, ".": open, X: hazard, G: goal }, header: [height, width], start: { row: 0, column: 0 } }
access: file
answer: { as: cells, noWay: none, pair: [column, row], countFrom: 1 }
files: [Printer]
tests:
  - { id: way, points: 1, maze: maze.txt, checks: [few-turns] }
