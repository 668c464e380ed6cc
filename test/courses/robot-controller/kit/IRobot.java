package course.robot;

public interface IRobot {
    int AHEAD = 0, RIGHT = 1, BEHIND = 2, LEFT = 3, WALL = 10, PASSAGE = 11;

    int look(int side);

    void face(int side);
}
