# A script reads the file that it is given, and prints the maze again with the way marked.
world: grid
grid:
  cells: { "#": wall, " ": open, A: start, B: goal }
access: file
answer: { as: drawing, mark: "*" }
languages: [python]
files: [maze]
checks: [reaches-goal]
tests:
  - { id: small, points: 10, maze: small.txt }
  - { id: deadEnds, points: 10, maze: dead-ends.txt }
