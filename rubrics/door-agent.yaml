# An agent walks a door maze: 100 marks. On each maze, 60% go to reaching Goal and 40% to taking few turns.
title: The door-maze agent
task: |
  Walk from Start to Goal in as few turns as you can, and in 50 at most. Every try at a door is a turn, even a blocked one.
  Only the door of the tile that you leave counts, so a door may be one-way. The border always blocks.
world: doors
files: [Agent]
languages: [java, ts, js, python]
starters:
  [
    starters/door-agent/Agent.java,
    starters/door-agent/Agent.ts,
    starters/door-agent/Agent.js,
    starters/door-agent/Agent.py,
  ]

# None of these mazes has a one-way trap, so a rubric that extends this one may turn the full view off.
fullView: true
limits: { moves: 1000 }
partialCredit: checks
checks:
  - { check: reaches-goal, weight: 6, turnLimit: 50 }
  - { check: few-turns, weight: 4, turnLimit: 50 }

tests:
  - { id: compileTest, points: 10, checks: [compiles] }
  - { id: test1, points: 10, maze: ../mazes/door-agent/Doors1.txt }
  - { id: test2, points: 10, maze: ../mazes/door-agent/Doors2.txt }
  - { id: test3, points: 10, maze: ../mazes/door-agent/Doors3.txt }
  - { id: test4, points: 10, maze: ../mazes/door-agent/Doors4.txt }
  - { id: test5, points: 10, maze: ../mazes/door-agent/Doors5.txt }
  - { id: test6, points: 10, maze: ../mazes/door-agent/Doors6.txt, stage: final }
  - { id: test7, points: 10, maze: ../mazes/door-agent/Doors7.txt, stage: final }
  - { id: test8, points: 10, maze: ../mazes/door-agent/Doors8.txt, stage: final }
  - { id: test9, points: 10, maze: ../mazes/door-agent/Doors9.txt, stage: final }

examples:
  - { path: ../fixtures/door-agent/shortest-way-java, score: 100 }
  - { path: ../fixtures/door-agent/shortest-way-ts, score: 100 }
  - { path: ../fixtures/door-agent/shortest-way-python, score: 100 }
