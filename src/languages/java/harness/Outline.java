package mazegrade.harness;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreeScanner;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;

/** What one source file declares and what it mentions, read from its syntax alone. */
final class Outline extends TreeScanner<Void, Void> {
  final Source source;
  final String packageName;
  final Set<String> types = new TreeSet<>();
  final Set<String> names = new HashSet<>();
  /** Whatever stands before a dot and could be a package, such as "java.util". */
  final Set<String> qualifiers = new HashSet<>();
  /** Those of them that stand before ".Maze". */
  final Set<String> mazeQualifiers = new HashSet<>();

  static List<Outline> of(List<Source> files, JavaCompiler javac, JavaFileManager jdk) throws IOException {
    JavacTask task = (JavacTask) javac.getTask(Writer.nullWriter(), jdk, ignored -> {}, List.of("-proc:none"), null, files);
    List<Outline> outlines = new ArrayList<>();
    try {
      for (CompilationUnitTree unit : task.parse()) outlines.add(new Outline(files.get(outlines.size()), unit));
    } catch (RuntimeException | AssertionError | StackOverflowError failure) {
      if (CompileServer.causeOf(failure) instanceof OutOfMemoryError) throw failure;
      // Deep nesting or many unclosed braces can break the parser. That must harm only a program that needs the file.
      if (files.size() == 1) return List.of(new Outline(files.get(0)));
      outlines.clear();
      for (Source file : files) outlines.addAll(of(List.of(file), javac, jdk));
    }
    return outlines;
  }

  private Outline(Source unparsed) {
    source = unparsed;
    packageName = "";
    types.add(unparsed.stem());
  }

  private Outline(Source source, CompilationUnitTree unit) {
    this.source = source;
    this.packageName = unit.getPackageName() == null ? "" : unit.getPackageName().toString();
    for (Tree declaration : unit.getTypeDecls()) {
      if (declaration instanceof ClassTree type) types.add(type.getSimpleName().toString());
    }
    // A syntax error can hide the class. Taking it to be there lets javac show that error, and not a missing symbol.
    if (types.isEmpty() && !unit.getTypeDecls().isEmpty()) types.add(source.stem());
    scan(unit.getImports(), null);
    scan(unit.getTypeDecls(), null);
  }

  /** The folder that its package's folders lie in. Where there are none, as in a flat upload, its own folder. */
  String root() {
    String folder = "/" + source.path.substring(0, source.path.lastIndexOf('/') + 1);
    String packageFolders = "/" + packageName.replace('.', '/') + "/";
    return folder.endsWith(packageFolders) ? folder.substring(0, folder.length() - packageFolders.length() + 1) : folder;
  }

  String qualified(String type) {
    return packageName.isEmpty() ? type : packageName + "." + type;
  }

  boolean isNamedAfterItsType() {
    return types.contains(source.stem());
  }

  boolean mayUse(String otherPackage, String type) {
    return names.contains(type) && (packageName.equals(otherPackage) || qualifiers.contains(otherPackage));
  }

  @Override
  public Void visitIdentifier(IdentifierTree identifier, Void unused) {
    names.add(identifier.getName().toString());
    return null;
  }

  @Override
  public Void visitMemberSelect(MemberSelectTree selection, Void unused) {
    names.add(selection.getIdentifier().toString());
    String qualifier = dotted(selection.getExpression());
    if (qualifier != null) qualifiers.add(qualifier);
    if (qualifier != null && selection.getIdentifier().contentEquals("Maze")) mazeQualifiers.add(qualifier);
    return super.visitMemberSelect(selection, unused);
  }

  private static String dotted(Tree tree) {
    if (tree instanceof IdentifierTree identifier) return identifier.getName().toString();
    if (!(tree instanceof MemberSelectTree selection)) return null;
    String left = dotted(selection.getExpression());
    return left == null ? null : left + "." + selection.getIdentifier();
  }
}
