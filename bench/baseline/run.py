"""What a course script would run for one maze: python3 run.py <solver> <maze>"""

import sys


class Maze:
    def __init__(self, name):
        with open(name) as file:
            self.rows = file.read().split()[1:]
        self.row = next(row for row, cells in enumerate(self.rows) if "C" in cells)
        self.column = self.rows[self.row].index("C")

    def move(self, row, column):
        if not (0 <= row < len(self.rows) and 0 <= column < len(self.rows)) or self.rows[row][column] == "Y":
            sys.exit(1)
        self.row, self.column = row, column
        print(f"Moved to row {row}, column {column}")

    def move_left(self):
        self.move(self.row, self.column - 1)

    def move_right(self):
        self.move(self.row, self.column + 1)

    def move_up(self):
        self.move(self.row - 1, self.column)

    def move_down(self):
        self.move(self.row + 1, self.column)

    def get_size(self):
        return len(self.rows)

    def get_row(self):
        return self.row

    def get_column(self):
        return self.column

    def is_done(self):
        return self.rows[self.row][self.column] == "H"


solver = {}
with open(sys.argv[1]) as source:
    exec(source.read(), solver)
solver["solve"](Maze(sys.argv[2]))
