import course.robot.IRobot;

public class Controller {
    public void controlRobot(IRobot robot) {
        if (robot.look(IRobot.LEFT) != IRobot.WALL) {
            robot.face(IRobot.LEFT);
        } else if (robot.look(IRobot.AHEAD) != IRobot.WALL) {
            robot.face(IRobot.AHEAD);
        } else if (robot.look(IRobot.RIGHT) != IRobot.WALL) {
            robot.face(IRobot.RIGHT);
        } else {
            robot.face(IRobot.LEFT);
        }
    }
}
