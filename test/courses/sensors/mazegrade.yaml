# A term in which checkRight() and its kin say whether a way is free, and a wrong move is fatal.
world: grid
grid:
  cells: { S: start, J: goal, D: hazard, "-": open }
  header: [height, width]
  blocked: halt
aliases: { checkLeft: canMoveLeft, checkRight: canMoveRight, checkUp: canMoveUp, checkDown: canMoveDown }
files: [P6]
checks: [reaches-goal, stops-when-done]
tests:
  - { id: open, points: 10, maze: open.txt }
  - { id: winding, points: 10, maze: winding.txt }
