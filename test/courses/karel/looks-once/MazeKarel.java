import course.Karel;

public class MazeKarel extends Karel {
    public void run() {
        while (!atExit()) {
            turnRight();
            if (!frontIsClear()) {
                turnLeft();
            }
            move();
        }
    }

    private void turnRight() {
        for (int i = 0; i < 3; i++) {
            turnLeft();
        }
    }
}
