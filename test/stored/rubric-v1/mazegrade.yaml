# A rubric as version 1 reads it. Later releases must read it too, so it is never edited.
version: 1
title: A kept rubric
world: chihiro
files: [P6]
languages: [js, java]
javaRelease: 11
starters: [P6.js]
misnamedPenaltyPercent: 10
counterexamples: false
deadline: { due: "2015-03-09 18:00", lateUntil: "2015-03-11", timeZone: America/Denver, latePenaltyPercentPerDay: 15 }
seed: 7
limits: { calls: 5000, moves: 500, fuel: 1000000, memoryMb: 64, outputCharacters: 1000, wallMs: 9000 }
route:
  - { name: left, repeat: [left] }
  - { name: down, repeat: [down] }
  - { name: right, repeat: [right] }
  - { name: up, repeat: [up] }
  - { name: diagonal, repeat: [left, down] }
checks: [{ check: follows-route, id: route, weight: 3, requirement: R1 }, asks-is-done]
partialCredit: checks
tests:
  - { id: compiles, points: 2.5, checks: [compiles] }
  - { id: small, title: A small maze, points: 8, maze: small.txt, moves: LDDR, needs: [compiles] }
  - { id: hidden, points: 20, stage: final, maze: hidden.txt, partialCredit: none }
