import course.robot.IRobot;

public class Controller {
    public void controlRobot(IRobot robot) {
    }
}
