# A program reads a maze file and prints a shortest way, or finds that there is none: 100 marks.
title: The path finder
task: |
  Read the maze, and print a shortest way from the start to the goal. Where several are equally short, any will do.
  A step goes to the next cell up, down, left or right. Not every maze has a wall round it, and not every maze has a way.
world: grid
grid:
  cells: { "#": wall, ".": open, S: start, G: goal }
  header: [height, width]
access: file
answer: { as: letters, noWay: No path }
files: [PathFinder]
languages: [java, ts, js, python]
starters:
  [
    starters/path-finder/PathFinder.java,
    starters/path-finder/PathFinder.ts,
    starters/path-finder/PathFinder.js,
    starters/path-finder/PathFinder.py,
  ]

partialCredit: checks
checks:
  - { check: reaches-goal, weight: 5 }
  - { check: stops-when-done, weight: 1 }
  - { check: few-turns, weight: 4 }

tests:
  - { id: compileTest, points: 10, checks: [compiles] }
  - { id: test1, points: 10, maze: ../mazes/path-finder/Paths1.txt }
  - { id: test2, points: 10, maze: ../mazes/path-finder/Paths2.txt }
  - { id: test3, points: 10, maze: ../mazes/path-finder/Paths3.txt }
  - { id: test4, points: 10, maze: ../mazes/path-finder/Paths4.txt }
  - { id: test5, points: 10, maze: ../mazes/path-finder/Paths5.txt, unsolvable: true }
  - { id: test6, points: 10, maze: ../mazes/path-finder/Paths6.txt, stage: final }
  - { id: test7, points: 10, maze: ../mazes/path-finder/Paths7.txt, stage: final }
  - { id: test8, points: 10, maze: ../mazes/path-finder/Paths8.txt, stage: final }
  - { id: test9, points: 10, maze: ../mazes/path-finder/Paths9.txt, unsolvable: true, stage: final }

examples:
  - { path: ../fixtures/path-finder/correct-java, score: 100 }
  - { path: ../fixtures/path-finder/correct-ts, score: 100 }
  - { path: ../fixtures/path-finder/correct-js, score: 100 }
  - { path: ../fixtures/path-finder/correct-python, score: 100 }
  - { path: ../fixtures/path-finder/depth-first, score: 91.48 }
