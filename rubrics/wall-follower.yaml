# A robot with a heading and three sensors finds the goal by keeping a hand on the wall: 100 marks.
title: The wall follower
task: |
  Steer the robot to the goal in 600 moves at most, and stop there. Turning is free. Driving into a wall ends the program.

  No maze has a loop, so a robot that keeps one hand on the wall meets every cell, and the goal among them.
  Either hand will do. The robot starts facing right, which may be into a wall.
world: grid
grid: { heading: right, blocked: halt }
methods: [moveForward, turnLeft, turnRight, frontIsClear, leftIsClear, rightIsClear, isDone]
files: [Robot]
languages: [java, ts, js, python]
starters:
  [
    starters/wall-follower/Robot.java,
    starters/wall-follower/Robot.ts,
    starters/wall-follower/Robot.js,
    starters/wall-follower/Robot.py,
  ]

limits: { moves: 2000 }
partialCredit: checks
checks:
  - { check: reaches-goal, weight: 8, turnLimit: 600 }
  - { check: stops-when-done, weight: 2 }

tests:
  - { id: compileTest, points: 10, checks: [compiles] }
  - { id: test1, points: 10, maze: ../mazes/wall-follower/Walls1.txt }
  - { id: test2, points: 10, maze: ../mazes/wall-follower/Walls2.txt }
  - { id: test3, points: 10, maze: ../mazes/wall-follower/Walls3.txt }
  - { id: test4, points: 10, maze: ../mazes/wall-follower/Walls4.txt }
  - { id: test5, points: 10, maze: ../mazes/wall-follower/Walls5.txt }
  - { id: test6, points: 10, maze: ../mazes/wall-follower/Walls6.txt, stage: final }
  - { id: test7, points: 10, maze: ../mazes/wall-follower/Walls7.txt, stage: final }
  - { id: test8, points: 10, maze: ../mazes/wall-follower/Walls8.txt, stage: final }
  - { id: test9, points: 10, maze: ../mazes/wall-follower/Walls9.txt, stage: final }

examples:
  - { path: ../fixtures/wall-follower/correct-java, score: 100 }
  - { path: ../fixtures/wall-follower/correct-ts, score: 100 }
  - { path: ../fixtures/wall-follower/correct-js, score: 100 }
  - { path: ../fixtures/wall-follower/correct-python, score: 100 }
  - { path: ../fixtures/wall-follower/turns-only-when-blocked, score: 10 }
