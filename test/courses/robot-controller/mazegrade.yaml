# The course calls controlRobot() once a step, and then moves the robot. Its interface is in a package of its own.
world: grid
grid:
  start: { row: 1, column: 1 }
  goal: { row: -2, column: -2 }
  heading: right
  blocked: halt
files: [Controller]
provided: [kit/IRobot.java, kit/GridRobot.java, kit/Driver.java]
main: Driver
starters: [starter/Controller.java]
checks: [reaches-goal]
tests:
  - { id: bend, points: 10, maze: bend.txt }
  - { id: deadEnd, points: 10, maze: dead-end.txt }
