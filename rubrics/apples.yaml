# Mouse and apples: 100 marks. Of each level's 10, 6 go to apples stored and 4 to making the fewest moves.
title: Mouse and apples
task: |
  Put every apple on a storage place, in the fewest moves. The mouse pushes one apple at a time and cannot pull.
  A move cannot be undone, so read the board, search your own copy of it, and then make the moves.
world: apples
files: [Solver]
languages: [java, ts, js, python]
starters: [starters/apples/Solver.java, starters/apples/Solver.ts, starters/apples/Solver.js, starters/apples/Solver.py]

# Enough for a plain breadth-first search in each language, with no pruning and with texts as keys.
limits: { fuel: 100000000, calls: 500000, memoryMb: 128, wallMs: 60000 }

partialCredit: checks
checks:
  - { check: stores-apples, weight: 6 }
  - { check: fewest-moves, weight: 4 }

tests:
  - { id: compileTest, points: 10, checks: [compiles] }
  - { id: test1, title: One apple straight ahead, points: 10, maze: ../mazes/apples/puzzle1.maz }
  - { id: test2, title: One apple round a corner, points: 10, maze: ../mazes/apples/puzzle2.maz }
  - { id: test3, title: Two apples, points: 10, maze: ../mazes/apples/puzzle3.maz }
  - { id: test4, title: Two apples in a tight spot, points: 10, maze: ../mazes/apples/puzzle4.maz }
  - { id: test5, title: Three apples, points: 10, maze: ../mazes/apples/puzzle5.maz }
  - { id: test6, title: A straightforward hidden level, points: 10, maze: ../mazes/apples/puzzle6.maz, stage: final }
  - { id: test7, title: A more complex hidden level, points: 10, maze: ../mazes/apples/puzzle7.maz, stage: final }
  - { id: test8, title: "A small, devious hidden level", points: 10, maze: ../mazes/apples/puzzle8.maz, stage: final }
  - { id: test9, title: "A long, devious hidden level", points: 10, maze: ../mazes/apples/puzzle9.maz, stage: final }

examples:
  - { path: ../fixtures/apples/correct-java, score: 100 }
  - { path: ../fixtures/apples/correct-ts, score: 100 }
  - { path: ../fixtures/apples/correct-js, score: 100 }
  - { path: ../fixtures/apples/correct-python, score: 100 }
