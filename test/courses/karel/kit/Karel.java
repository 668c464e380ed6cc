package course;

public abstract class Karel {
    private Maze maze;

    public abstract void run();
    public void start(String name) { maze = new Maze(name); run(); }
    public void move() { maze.moveForward(); maze.moveForward(); }
    public void turnLeft() { maze.turnLeft(); }
    public boolean frontIsClear() { return maze.frontIsClear(); }
    public boolean atExit() { return maze.isDone(); }
}
