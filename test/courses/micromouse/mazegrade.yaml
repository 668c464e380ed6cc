# A static API, whose student code has a main of its own.
world: grid
grid: { heading: up, blocked: halt }
files: [Main]
provided: [kit/API.java]
checks: [reaches-goal]
tests:
  - { id: centre, points: 10, maze: centre.txt }
