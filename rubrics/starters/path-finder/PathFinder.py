import sys


def main():
    with open(sys.argv[1]) as file:
        size, *rows = file.read().splitlines()
    print(f"The size is {size}, and the first row is {rows[0]}", file=sys.stderr)

    # Print a shortest way from S to G, such as RRDDL, or else: No path


if __name__ == "__main__":
    main()
