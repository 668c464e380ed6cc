# Chihiro's maze: 100 marks, all or nothing for each test.
title: Chihiro's maze
task: |
  Lead Chihiro to Haku along the route, in a maze of any size. Call `isDone()` after every move. Once it is true,
  make no more moves and let your program end.
world: chihiro
files: [P6]
languages: [java, ts, js, python]
starters: [starters/chihiro/P6.java, starters/chihiro/P6.ts, starters/chihiro/P6.js, starters/chihiro/P6.py]

route:
  - { name: left to the first column, repeat: [left] }
  - { name: down to the bottom row, repeat: [down] }
  - { name: right to the bottom-right corner, repeat: [right] }
  - { name: up to the top-right corner, repeat: [up] }
  - { name: along the diagonal, repeat: [left, down] }

checks: [follows-route, asks-is-done, stops-when-done]

tests:
  - { id: compileTest, points: 10, checks: [compiles] }
  - { id: test1, title: Chihiro solves Maze1.txt, points: 10, maze: ../mazes/chihiro/Maze1.txt }
  - { id: test2, title: Chihiro solves Maze2.txt, points: 10, maze: ../mazes/chihiro/Maze2.txt }
  - { id: test3, title: Chihiro solves Maze3.txt, points: 10, maze: ../mazes/chihiro/Maze3.txt }
  - { id: test4, title: Chihiro solves Maze4.txt, points: 10, maze: ../mazes/chihiro/Maze4.txt }
  - { id: test5, title: Chihiro solves Maze5.txt, points: 10, maze: ../mazes/chihiro/Maze5.txt }
  - { id: test6, title: A straightforward hidden maze, points: 10, maze: ../mazes/chihiro/Maze6.txt, stage: final }
  - { id: test7, title: A more complex hidden maze, points: 10, maze: ../mazes/chihiro/Maze7.txt, stage: final }
  - { id: test8, title: "A small, devious hidden maze", points: 10, maze: ../mazes/chihiro/Maze8.txt, stage: final }
  - { id: test9, title: "A large, devious hidden maze", points: 10, maze: ../mazes/chihiro/Maze9.txt, stage: final }

examples:
  - { path: ../fixtures/chihiro/correct-java, score: 100 }
  - { path: ../fixtures/chihiro/correct-ts, score: 100 }
  - { path: ../fixtures/chihiro/correct-js, score: 100 }
  - { path: ../fixtures/chihiro/correct-python, score: 100 }
  - { path: ../fixtures/chihiro/forgets-is-done, score: 10 }
