package tested.javac;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.Name;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Finds what the harness names and cannot see: the namespace under another name, classes in packages, and static members. */
final class Names extends TreePathScanner<Void, Void> {
    private final Analysis harness;
    private final Set<String> imported = new HashSet<>();

    Names(Analysis harness) {
        this.harness = harness;
    }

    void resolve() {
        scan(harness.unit, null);
    }

    @Override
    public Void visitIdentifier(IdentifierTree identifier, Void unused) {
        TypeMirror type = harness.trees.getTypeMirror(getCurrentPath());
        if (!harness.hasErrorIn(identifier) || type != null && type.getKind() != TypeKind.ERROR) {
            return null;
        }
        String name = identifier.getName().toString();
        TypeElement elsewhere = declared(name);
        if (elsewhere != null) {
            addImport(elsewhere);
        } else if (name.equals(harness.submission.stem()) && getCurrentPath().getParentPath().getLeaf() instanceof MemberSelectTree select) {
            TypeElement owner = ownerOf(select.getIdentifier());
            if (owner != null) {
                harness.replace(identifier, owner.getSimpleName().toString());
            }
        } else {
            qualify(identifier);
        }
        return null;
    }

    /** A suite's own code may name a static member or a nested class without the class around it. */
    private void qualify(IdentifierTree identifier) {
        TypeElement owner = ownerOf(identifier.getName());
        if (owner == null) {
            return;
        }
        for (Element member : harness.elements.getAllMembers(owner)) {
            if (member.getSimpleName().equals(identifier.getName()) && member.getModifiers().contains(Modifier.STATIC)) {
                harness.replace(identifier, owner.getSimpleName() + "." + identifier.getName());
                return;
            }
        }
    }

    private TypeElement declared(String name) {
        for (CompilationUnitTree unit : harness.units) {
            for (TypeElement type : classesOf(unit)) {
                if (type.getSimpleName().contentEquals(name) && !type.getQualifiedName().toString().startsWith("tested.")) {
                    return type;
                }
            }
        }
        return null;
    }

    private void addImport(TypeElement type) {
        String line = "import " + type.getQualifiedName() + ";";
        if (type.getQualifiedName().toString().contains(".") && !harness.source.text().contains(line) && imported.add(line)) {
            harness.source.insert(harness.unit.getPackage() == null ? 0 : harness.end(harness.unit.getPackage()), line);
        }
    }

    /** The submission's class with that member. Without one any will do, so that the member is named as missing. */
    private TypeElement ownerOf(Name member) {
        TypeElement best = null;
        int bestRank = -1;
        for (TypeElement type : classesOf(harness.units.get(0))) {
            int rank = type.getModifiers().contains(Modifier.PUBLIC) ? 1 : 0;
            for (Element each : harness.elements.getAllMembers(type)) {
                if (each.getSimpleName().equals(member)) {
                    rank |= each.getModifiers().contains(Modifier.STATIC) ? 4 : 2;
                }
            }
            if (rank > bestRank) {
                best = type;
                bestRank = rank;
            }
        }
        return best;
    }

    private List<TypeElement> classesOf(CompilationUnitTree unit) {
        List<TypeElement> classes = new ArrayList<>();
        for (Tree declaration : unit.getTypeDecls()) {
            if (declaration instanceof ClassTree && harness.trees.getElement(new TreePath(new TreePath(unit), declaration)) instanceof TypeElement type) {
                classes.add(type);
            }
        }
        return classes;
    }
}
