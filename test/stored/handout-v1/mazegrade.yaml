# The preliminary tests.

version: 1

# Heads each student's feedback.
title: Round the edge

# What students are asked to do, in Markdown, for the handout's README.
task: |
  Unless you start on an edge, go up to the top row. Then go clockwise round the edge to Haku, in the top-left corner.

# The kind of maze that programs walk.
world: chihiro

# The required files, without their endings. The first starts the program.
files: [ P6 ]

# In order of preference.
languages: [ java, ts, js ]

# The starter files, which are passed over if handed in untouched.
starters: [ .mazegrade/starters/P6.java ]

# Where Haku always stands, if he does. -1 is the last row or column.
hakuAt: { row: 0, column: 0 }

# For each maze test that has none of its own.
checks: [ follows-route, stops-when-done ]

# Each has an id, points, and a maze or checks of its own.
tests:
  - { id: compileTest, points: 10, checks: [ compiles ] }
  - { id: inside, points: 30, maze: mazes/inside.txt, moves: UURRDDDLLLLLUUU }
  - { id: edge, points: 30, maze: mazes/edge.txt, moves: DDLLUUUU }
