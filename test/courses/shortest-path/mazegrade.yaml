# A class takes rows of 0 and 1 and returns a list of cells, which is empty where there is no way.
world: grid
grid:
  cells: { 0: open, 1: wall }
  start: { row: 0, column: 0 }
  goal: { row: -1, column: -1 }
access: file
answer: { as: cells, noWay: "[]" }
files: [ShortestPath]
provided: [kit/Cell.java, kit/Driver.java]
main: Driver
checks: [few-turns]
tests:
  - { id: twoWays, points: 10, maze: two-ways.txt }
  - { id: noWay, points: 10, maze: no-way.txt, unsolvable: true }
