# The door course's later work reads and writes files of its own, and asks questions.
files: [MGMain]
tests:
  - id: load
    points: 10
    args: [tiles.txt]
    inputFiles: [data/tiles.txt]
    input: "load\nL L U U\n"
    checks: [{ check: prints, file: data/loaded.txt }]
  - id: missing
    points: 5
    args: [tiles.txt]
    input: load
    checks: [{ check: prints, text: "Load or new? There is no tiles.txt" }]
