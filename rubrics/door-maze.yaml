# The GenericTile assignment: 40 marks in four lines. Each weight is that part's marks.
title: The door maze
task: |
  `MGMain` creates a `GameController`, which makes a maze of size n = 5. Each tile has the doors N, S, E and W, and each door
  is locked (`L`) or unlocked (`U`), as you choose. You may fix n in the code, or read it from standard input.

  - **R1** Each file begins with a comment that has the labels Class, Name, Date, Purpose, Attributes and Methods.
  - **R2** The controller prints every tile and then a closing line, exactly as below.
  - **R3** It keeps the tiles in an n by n array of `GenericTile`.
  - **R4** It creates no maze of an even size.
  - **R5** Start is tile (0, (n-1)/2), as (row, column) from 0.
  - **R6** Goal is tile (n-1, (n-1)/2).

  ```text
  Tile (0, 0) (N, S, E, W) status: (L, U, U, L).
  Tile (0, 1) (N, S, E, W) status: (U, L, U, U).
  ...
  There are 5 rows and columns in the Maze. Start is at (0, 2), and Goal is at (4, 2).
  ```
files: [MGMain, GameController, GenericTile]
languages: [java, ts, js]
starters:
  - starters/door-maze/MGMain.java
  - starters/door-maze/GameController.java
  - starters/door-maze/GenericTile.java
  - starters/door-maze/MGMain.ts
  - starters/door-maze/GameController.ts
  - starters/door-maze/GenericTile.ts
  - starters/door-maze/MGMain.js
  - starters/door-maze/GameController.js
  - starters/door-maze/GenericTile.js
deadline: { late: reject }
partialCredit: checks

tests:
  - id: header
    points: 5
    checks:
      - check: header
        requirement: R1
        labels:
          - { label: Class, also: [Class Name], needsValue: true }
          - { label: Name, also: [Author, Student Name, Author Name], needsValue: true }
          - { label: Date, also: [Created, Date Created], needsValue: true }
          - { label: Purpose, needsValue: true }
          - { label: Attributes }
          - { label: Methods }

  - { id: compile, points: 5, checks: [compiles] }

  - id: structure
    title: The program is built as asked
    points: 15
    checks:
      - { check: main-creates, weight: 5, file: MGMain, class: GameController }
      - { check: creates-grid, weight: 5, requirement: R3, file: GameController, class: GenericTile }
      - { check: creates-objects, weight: 2, requirement: R3, class: GenericTile }
      - { check: odd-only, weight: 3, requirement: R4 }

  - id: execution
    title: The program prints its maze
    points: 15
    checks:
      - { check: prints-tiles, weight: 6, requirement: R2 }
      - { check: prints-summary, weight: 5, requirement: R2, startRequirement: R5, goalRequirement: R6 }
      - { check: tile-format, weight: 2, requirement: R2 }
      - { check: summary-format, weight: 2, requirement: R2 }

examples:
  - { path: ../fixtures/door-maze/correct-fixed-n, score: 40 }
  - { path: ../fixtures/door-maze/correct-reads-n, score: 40 }
  - { path: ../fixtures/door-maze/correct-ts, score: 40 }
  - { path: ../fixtures/door-maze/no-odd-check, score: 37 }
