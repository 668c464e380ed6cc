# Three years of the course: snake along the rows and step round obstacles, until the maze ends the program.
world: grid
grid:
  cells: { F: start, M: goal, R: wall, "-": open }
  header: [width, height]
  atGoal: exit
aliases: { getCurrCol: getColumn }
methods: [moveLeft, moveRight, moveUp, moveDown, getWidth, getHeight, getColumn]
files: [P6]
reference: solution/P6.java
checks: [follows-route]
tests:
  - { id: easy, points: 10, maze: easy.txt }
  - { id: rocks, points: 10, maze: rocks.txt, stage: final }
