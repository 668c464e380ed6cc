import sys


class Step:
    def __init__(self, cell, before):
        self.cell = cell
        self.before = before


class Maze:
    def __init__(self, filename):
        with open(filename) as file:
            self.lines = file.read().splitlines()
        self.cells = {(r, c): symbol for r, line in enumerate(self.lines) for c, symbol in enumerate(line)}
        self.way = set()
        self.seen = set()

    def show(self):
        print()
        for r, line in enumerate(self.lines):
            for c, symbol in enumerate(line):
                print("█" if symbol == "#" else "*" if symbol == " " and (r, c) in self.way else symbol, end="")
            print()
        print()

    def solve(self):
        frontier = [Step(cell, None) for cell, symbol in self.cells.items() if symbol == "A"]
        while frontier:
            step = frontier.pop()
            self.seen.add(step.cell)
            if self.cells[step.cell] == "B":
                while step:
                    self.way.add(step.cell[::-1])
                    step = step.before
                return
            r, c = step.cell
            for cell in [(r - 1, c), (r, c + 1), (r + 1, c), (r, c - 1)]:
                if self.cells.get(cell, "#") != "#" and cell not in self.seen:
                    frontier.append(Step(cell, step))
        raise Exception("there is no way")

    def save_picture(self, filename):
        from PIL import Image

        Image.new("RGB", (len(self.lines[0]), len(self.lines))).save(filename)


if len(sys.argv) != 2:
    sys.exit("Usage: python maze.py FILE")

maze = Maze(sys.argv[1])
print("Before:")
maze.show()
maze.solve()
print("Cells tried:", len(maze.seen))
print("After:")
maze.show()
