public class Driver {
    public static void main(String[] args) {
        course.robot.GridRobot robot = new course.robot.GridRobot(args[0]);
        for (Controller controller = new Controller(); !robot.isDone(); robot.moveForward()) controller.controlRobot(robot);
    }
}
