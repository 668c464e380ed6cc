# The student's own class Maze implements an interface, reads the file, and returns letters.
world: grid
grid: { header: [height, width] }
access: file
answer: { as: letters, noWay: "null" }
files: [Maze]
provided: [kit/Solvable.java, kit/Driver.java]
main: Driver
checks: [reaches-goal]
tests:
  - { id: walled, points: 10, maze: walled.txt }
  - { id: trimmed, points: 10, maze: trimmed.txt }
  - { id: recursion, points: 5, checks: [{ check: uses, what: [recursion] }] }
  - { id: noStack, points: 5, checks: [{ check: avoids, what: [java.util.Stack, java.util.Deque] }] }
