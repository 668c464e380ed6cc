public class Main {
    public static void main(String[] args) {
        while (!API.atCentre()) {
            if (!API.wallLeft()) {
                API.turnLeft();
            }
            API.moveForward();
        }
    }
}
