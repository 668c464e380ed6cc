extends: chihiro
title: Round the edge
task: |
  Unless you start on an edge, go up to the top row. Then go clockwise round the edge to Haku, in the top-left corner.
reference: reference.js
hakuAt: { row: 0, column: 0 }
checks: [follows-route, stops-when-done]
starters: [starter/P6.java]

tests:
  - { id: compileTest, points: 10, checks: [compiles] }
  - { id: inside, points: 30, maze: mazes/inside.txt }
  - { id: edge, points: 30, maze: mazes/edge.txt }
  - { id: hidden, points: 30, maze: mazes/hidden.txt, stage: final }

examples:
  - { path: solution, score: 100 }
