import java.io.*;
import java.util.*;

public class MGMain {
    public static void main(String[] args) throws IOException {
        Scanner keyboard = new Scanner(System.in);
        List<String> tiles = new ArrayList<>();
        System.out.print("Load or new? ");
        if (keyboard.nextLine().equals("load")) {
            try (BufferedReader in = new BufferedReader(new FileReader(args[0]))) {
                for (String line = in.readLine(); line != null; line = in.readLine()) tiles.add(line);
            } catch (FileNotFoundException missing) {
                System.out.println("There is no " + args[0]);
                return;
            }
        }
        System.out.println("Tiles to add?");
        while (keyboard.hasNextLine()) tiles.add(keyboard.nextLine());

        PrintWriter out = new PrintWriter("saved.txt");
        for (String tile : tiles) out.println(tile);
        out.close();

        int locked = 0;
        Scanner saved = new Scanner(new File("saved.txt"));
        while (saved.hasNext()) if (saved.next().equals("L")) locked++;
        System.out.println(tiles.size() + " tiles saved, with " + locked + " locked doors");
    }
}
