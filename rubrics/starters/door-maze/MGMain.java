/*
 * Class: MGMain
 * Name: <your name>
 * Date: <date>
 * Purpose: <what it is for>
 * Attributes: 
 * Methods: 
 */
public class MGMain {
    public static void main(String[] args) {
        // Create the controller here.
    }
}
