package mazegrade.harness;

import java.awt.Component;
import java.awt.Font;
import java.awt.Toolkit;
import javax.swing.Icon;

/** Stand-ins for what only tells the user something. A dialog that asks has nobody to answer it, and stays denied. */
public final class Dialogs {
  private Dialogs() {}

  /** On standard error, so that a maze that is both printed and shown is not read twice. */
  public static void showMessageDialog(Component parent, Object message) {
    for (Object line : message instanceof Object[] lines ? lines : new Object[] {message}) System.err.println(line);
  }

  public static void showMessageDialog(Component parent, Object message, String title, int type) {
    showMessageDialog(parent, message);
  }

  public static void showMessageDialog(Component parent, Object message, String title, int type, Icon icon) {
    showMessageDialog(parent, message);
  }

  /** Each method that may be called on it has a stand-in, so no object is needed. */
  public static Toolkit getDefaultToolkit() {
    return null;
  }

  public static void beep(Toolkit toolkit) {}

  /** A real font looks its family up among the machine's when it is printed. */
  public static Font plain(Font font) {
    return new PlainFont(font);
  }

  private static final class PlainFont extends Font {
    private static final long serialVersionUID = 1;

    PlainFont(Font font) {
      super(font);
    }

    @Override
    public String toString() {
      String look = new String[] {"plain", "bold", "italic", "bolditalic"}[style];
      return "java.awt.Font[family=" + name + ",name=" + name + ",style=" + look + ",size=" + size + "]";
    }
  }
}
