title: The mouse finds the cheese
task: |
  Lead the mouse to the cheese with a recursive search, and stop there.
  `maze.move(side)` takes `'N'`, `'E'`, `'S'` or `'W'`, and says whether the mouse got through.

world: grid
grid:
  cells: { X: wall, ".": open, M: start, C: goal }
  header: [height, width]

files: [Mouse]
languages: [java]
provided: [kit/Maze.java]
starters: [starter/Mouse.java]

checks: [reaches-goal, stops-when-done]
tests:
  - { id: compiles, points: 10, checks: [compiles] }
  - { id: recursive, points: 10, checks: [{ check: uses, what: [recursion] }] }
  - { id: small, points: 25, maze: mazes/small.txt }
  - { id: deadEnds, points: 25, maze: mazes/dead-ends.txt }
  - { id: large, points: 30, maze: private/large.txt, stage: final }

examples:
  - { path: class/student01, score: 100 }
  - { path: class/student02, score: 45 }
