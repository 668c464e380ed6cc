package mazegrade.harness;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreeScanner;
import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;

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

  Outline(Source source, CompilationUnitTree unit) {
    this.source = source;
    this.packageName = unit.getPackageName() == null ? "" : unit.getPackageName().toString();
    for (Tree declaration : unit.getTypeDecls()) {
      if (declaration instanceof ClassTree type) types.add(type.getSimpleName().toString());
    }
    scan(unit.getImports(), null);
    scan(unit.getTypeDecls(), null);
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
