package tested.javac;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.LabeledStatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;

/** What the compiler knows of the harness. */
final class Analysis {
    final Source source;
    final Source submission;
    final Trees trees;
    final Types types;
    final Elements elements;
    /** The trees of all files, in the project's order. */
    final List<CompilationUnitTree> units = new ArrayList<>();
    final CompilationUnitTree unit;
    /** The places of the errors in the harness. */
    final TreeSet<Integer> errors = new TreeSet<>();

    Analysis(Project project, JavacTask task, Iterable<? extends CompilationUnitTree> parsed, List<Diagnostic<? extends JavaFileObject>> diagnostics) {
        source = project.harness;
        submission = project.submission;
        trees = Trees.instance(task);
        types = task.getTypes();
        elements = task.getElements();
        parsed.forEach(units::add);
        unit = units.stream().filter(each -> isHarness(each.getSourceFile())).findFirst().orElseThrow();
        for (Diagnostic<? extends JavaFileObject> diagnostic : diagnostics) {
            if (isError(diagnostic) && isHarness(diagnostic.getSource())) {
                errors.add((int) diagnostic.getPosition());
            }
        }
    }

    static boolean isError(Diagnostic<?> diagnostic) {
        return diagnostic.getKind() == Diagnostic.Kind.ERROR;
    }

    private static boolean isHarness(JavaFileObject file) {
        return file != null && file.getName().equals(Project.HARNESS);
    }

    static boolean hasLabel(Tree tree, String prefix) {
        return tree instanceof LabeledStatementTree labeled && labeled.getLabel().toString().startsWith(prefix);
    }

    static TreePath child(TreePath parent, Tree tree) {
        return new TreePath(parent, tree);
    }

    int start(Tree tree) {
        return (int) trees.getSourcePositions().getStartPosition(unit, tree);
    }

    int end(Tree tree) {
        return (int) trees.getSourcePositions().getEndPosition(unit, tree);
    }

    String text(Tree tree) {
        return source.text().substring(start(tree), end(tree));
    }

    boolean hasErrorIn(Tree tree) {
        Integer next = errors.ceiling(start(tree));
        return next != null && next < end(tree);
    }

    void replace(Tree tree, String text) {
        source.replace(start(tree), end(tree), text);
    }
}
