package course.robot;

public class GridRobot extends Maze implements IRobot {
    public GridRobot(String name) { super(name); }

    public void face(int side) { for (int turn = 0; turn < side; turn++) turnRight(); }

    public int look(int side) {
        if (side == BEHIND) return PASSAGE;
        return (side == AHEAD ? frontIsClear() : side == LEFT ? leftIsClear() : rightIsClear()) ? PASSAGE : WALL;
    }
}
