# A mower snakes over a lawn by a set route: 100 marks. It finds rocks and edges only by moves that return false.
title: The snaking mower
task: |
  Mow from the top-left corner to the goal, by exactly this route:

  1. Go right along the row, until a rock or the edge blocks you.
  2. Turn round, and go one row down. If a rock is below you, take one step back along the row, and try again.
  3. Go along the new row until you are blocked, and go on with step 2.

  Stop as soon as `isDone()` is true, which can be after any move. Every maze can be solved by this route.
world: grid
grid:
  cells: { ".": open, o: wall, S: start, G: goal }
  header: [width, height]
methods: [moveLeft, moveRight, moveUp, moveDown, isDone]
files: [Snake]
languages: [java, ts, js, python]
starters: [starters/snake/Snake.java, starters/snake/Snake.ts, starters/snake/Snake.js, starters/snake/Snake.py]

reference: references/snake/Snake.js
checks: [follows-route, stops-when-done]

tests:
  - { id: compileTest, points: 10, checks: [compiles] }
  - { id: test1, points: 10, maze: ../mazes/snake/Lawn1.txt }
  - { id: test2, points: 10, maze: ../mazes/snake/Lawn2.txt }
  - { id: test3, points: 10, maze: ../mazes/snake/Lawn3.txt }
  - { id: test4, points: 10, maze: ../mazes/snake/Lawn4.txt }
  - { id: test5, points: 10, maze: ../mazes/snake/Lawn5.txt }
  - { id: test6, points: 10, maze: ../mazes/snake/Lawn6.txt, stage: final }
  - { id: test7, points: 10, maze: ../mazes/snake/Lawn7.txt, stage: final }
  - { id: test8, points: 10, maze: ../mazes/snake/Lawn8.txt, stage: final }
  - { id: test9, points: 10, maze: ../mazes/snake/Lawn9.txt, stage: final }

examples:
  - { path: ../fixtures/snake/correct-java, score: 100 }
  - { path: ../fixtures/snake/correct-ts, score: 100 }
  - { path: ../fixtures/snake/correct-js, score: 100 }
  - { path: ../fixtures/snake/correct-python, score: 100 }
  - { path: ../fixtures/snake/ignores-a-rock-below, score: 70 }
