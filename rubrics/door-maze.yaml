# The GenericTile assignment: 40 marks in four lines. Each weight is that part's marks.
title: The door maze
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
