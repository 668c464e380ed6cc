# yaml-language-server: $schema=rubric.schema.json
# Keep this folder from students: it holds the final mazes and solutions. Give them what "mazegrade handout" makes of it.
# After each change, run "mazegrade verify".

version: 1

# Heads each student's feedback.
title: Chihiro's maze

# What students are asked to do, in Markdown, for the handout's README.
task: |
  Lead Chihiro to Haku along the route, in a maze of any size. Call `isDone()` after every move. Once it is true,
  make no more moves and let your program end.

# The kind of maze that programs walk.
world: chihiro

# The required files, without their endings. The first starts the program.
files: [ P6 ]

# In order of preference.
languages: [ java, ts, js ]

# The starter files, which are passed over if handed in untouched.
starters: [ starters/P6.java, starters/P6.ts, starters/P6.js ]

# Each leg repeats its moves until the next would leave the maze.
route:
  - { name: left to the first column, repeat: [ left ] }
  - { name: down to the bottom row, repeat: [ down ] }
  - { name: right to the bottom-right corner, repeat: [ right ] }
  - { name: up to the top-right corner, repeat: [ up ] }
  - { name: along the diagonal, repeat: [ left, down ] }

# For each maze test that has none of its own.
checks: [ follows-route, asks-is-done, stops-when-done ]

# Each has an id, points, and a maze or checks of its own.
tests:
  - { id: compileTest, points: 10, checks: [ compiles ] }
  - { id: test1, title: Chihiro solves Maze1.txt, points: 10, maze: mazes/Maze1.txt }
  - { id: test2, title: Chihiro solves Maze2.txt, points: 10, maze: mazes/Maze2.txt }
  - { id: test3, title: Chihiro solves Maze3.txt, points: 10, maze: mazes/Maze3.txt }
  - { id: test4, title: Chihiro solves Maze4.txt, points: 10, maze: mazes/Maze4.txt }
  - { id: test5, title: Chihiro solves Maze5.txt, points: 10, maze: mazes/Maze5.txt }
  - { id: test6, title: A straightforward hidden maze, points: 10, stage: final, maze: private/Maze6.txt }
  - { id: test7, title: A more complex hidden maze, points: 10, stage: final, maze: private/Maze7.txt }
  - { id: test8, title: "A small, devious hidden maze", points: 10, stage: final, maze: private/Maze8.txt }
  - { id: test9, title: "A large, devious hidden maze", points: 10, stage: final, maze: private/Maze9.txt }

# Submissions with the marks that they must get, for mazegrade verify. They are not inherited.
examples:
  - { path: examples/correct-java, score: 100 }
  - { path: examples/correct-ts, score: 100 }
  - { path: examples/correct-js, score: 100 }
  - { path: examples/forgets-is-done, score: 10 }

# Other keys that you may want:
# deadline: { due: "2030-03-09 18:00", lateUntil: "2030-03-09 23:59", timeZone: America/Denver, latePenaltyPercent: 20 }
# partialCredit: checks
# misnamedPenaltyPercent: 10
# javaRelease: 17
