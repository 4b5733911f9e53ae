package tested.javac;

import com.sun.source.tree.*;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.*;
import java.util.stream.Collectors;
import javax.lang.model.element.*;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.tools.*;

/**
 * Reports the functions, calls, loops and imports of some files, the main one first. The compiler says where each call
 * goes. This file stands alone, so that it can be started from its source.
 */
public final class Facts extends TreePathScanner<Void, String> {
    private final JavacTask task;
    private final Trees trees;
    /** The id of each of the program's methods, and of each field that holds a lambda. */
    private final Map<Element, String> ids = new LinkedHashMap<>();
    private final StringBuilder out = new StringBuilder();

    private Facts(JavacTask task) {
        this.task = task;
        trees = Trees.instance(task);
    }

    private static final class Text extends SimpleJavaFileObject {
        private final String name;

        Text(String name) {
            super(Path.of(name).toUri(), Kind.SOURCE);
            this.name = name;
        }

        @Override
        public String getName() {
            return name;
        }

        @Override
        public boolean isNameCompatible(String simpleName, Kind kind) {
            return !simpleName.contains("-");
        }

        @Override
        public CharSequence getCharContent(boolean lenient) throws IOException {
            return new String(Files.readAllBytes(Path.of(name)), "UTF-8");
        }
    }

    public static void main(String[] names) throws IOException {
        List<JavaFileObject> files = new ArrayList<>();
        for (String name : names) {
            files.add(new Text(name));
        }
        DiagnosticCollector<JavaFileObject> problems = new DiagnosticCollector<>();
        task(files, problems).parse();
        // The main file has compiled already. Another that cannot be parsed cannot run either.
        for (Diagnostic<? extends JavaFileObject> problem : problems.getDiagnostics()) {
            if (problem.getKind() == Diagnostic.Kind.ERROR) {
                files.remove(problem.getSource());
            }
        }
        JavacTask task = task(files, new DiagnosticCollector<>());
        Iterable<? extends CompilationUnitTree> units = task.parse();
        task.analyze();
        Facts facts = new Facts(task);
        units.forEach(facts::number);
        units.forEach(unit -> facts.scan(unit, ""));
        System.out.print(facts.out);
    }

    private static JavacTask task(List<JavaFileObject> files, DiagnosticCollector<JavaFileObject> problems) {
        List<String> options = List.of("-proc:none", "-XDshould-stop.ifError=FLOW", "-Xmaxerrs", "1000000", "-cp", "no classes");
        return (JavacTask) ToolProvider.getSystemJavaCompiler().getTask(Writer.nullWriter(), null, problems, options, null, files);
    }

    private void number(CompilationUnitTree unit) {
        new TreePathScanner<Void, Void>() {
            @Override
            public Void scan(Tree tree, Void none) {
                boolean holdsLambda = tree instanceof VariableTree variable && variable.getInitializer() instanceof LambdaExpressionTree
                        && getCurrentPath().getLeaf() instanceof ClassTree;
                if (tree instanceof MethodTree || holdsLambda) {
                    ids.put(trees.getElement(new TreePath(getCurrentPath(), tree)), String.valueOf(ids.size() + 1));
                }
                return super.scan(tree, none);
            }
        }.scan(new TreePath(unit), null);
        ids.remove(null);
    }

    private void report(String fact, Tree at, String owner, String more) {
        CompilationUnitTree unit = getCurrentPath().getCompilationUnit();
        long start = trees.getSourcePositions().getStartPosition(unit, at), end = trees.getSourcePositions().getEndPosition(unit, at);
        if (end < 0) {
            return; // The compiler added it.
        }
        long line = unit.getLineMap().getLineNumber(at instanceof MemberSelectTree ? end - 1 : start);
        out.append("{\"fact\":\"" + fact + "\",\"file\":" + quote(unit.getSourceFile().getName()) + ",\"line\":" + line + ",\"in\":\"" + owner + "\"" + more + "}\n");
    }

    private static String quote(String text) {
        return text.chars().mapToObj(c -> c < ' ' || c > '~' || c == '"' || c == '\\' ? String.format("\\u%04x", c) : Character.toString(c))
                .collect(Collectors.joining("", "\"", "\""));
    }

    private static String list(String key, Collection<String> texts) {
        return texts.stream().map(Facts::quote).collect(Collectors.joining(",", ",\"" + key + "\":[", "]"));
    }

    private static String nameOf(Element member) {
        return member.getEnclosingElement() + "." + member.getSimpleName();
    }

    private Element elementOf(Tree child) {
        return trees.getElement(new TreePath(getCurrentPath(), child));
    }

    @Override
    public Void scan(Tree tree, String owner) {
        if (tree instanceof ForLoopTree || tree instanceof EnhancedForLoopTree || tree instanceof WhileLoopTree || tree instanceof DoWhileLoopTree) {
            report("loop", tree, owner, "");
        }
        Element element = tree instanceof MethodTree || tree instanceof VariableTree ? elementOf(tree) : null;
        String id = ids.get(element);
        if (id == null) {
            return super.scan(tree, owner);
        }
        Tree head = tree instanceof MethodTree method && method.getReturnType() != null ? method.getReturnType() : tree;
        report("function", head, owner, ",\"id\":\"" + id + "\"" + list("names", List.of(nameOf(element))));
        if (element.getEnclosingElement().getSimpleName().isEmpty()) {
            // The methods of an anonymous class count as called where they stand, as a lambda does.
            report("call", head, owner, list("to", List.of(id)));
        }
        return super.scan(tree, id);
    }

    @Override
    public Void visitImport(ImportTree tree, String owner) {
        String name = tree.getQualifiedIdentifier().toString();
        report("import", tree, owner, list("names", List.of(name, name.substring(name.lastIndexOf('.') + 1))));
        return null;
    }

    @Override
    public Void visitIdentifier(IdentifierTree tree, String owner) {
        mention(tree, owner);
        return null;
    }

    @Override
    public Void visitMemberSelect(MemberSelectTree tree, String owner) {
        mention(tree, owner);
        return super.visitMemberSelect(tree, owner);
    }

    /** To name a library's class is to import it, whether by a star, by its full name or from java.lang. */
    private void mention(Tree tree, String owner) {
        Element element = trees.getElement(getCurrentPath());
        if (element instanceof TypeElement type && type.asType().getKind() != TypeKind.ERROR && trees.getTree(type) == null) {
            report("import", tree, owner, list("names", List.of(type.toString(), type.getSimpleName().toString())));
        } else if (element instanceof VariableElement && ids.containsKey(element)) {
            report("call", tree, owner, list("names", List.of(nameOf(element))) + list("to", List.of(ids.get(element))));
        }
    }

    @Override
    public Void visitMethodInvocation(MethodInvocationTree tree, String owner) {
        ExpressionTree callee = tree.getMethodSelect();
        if (callee instanceof MemberSelectTree select) {
            call(callee, elementOf(callee), select.getExpression(), select.getIdentifier().toString(), owner);
        } else {
            call(callee, elementOf(callee), null, callee.toString(), owner);
        }
        return super.visitMethodInvocation(tree, owner);
    }

    @Override
    public Void visitMemberReference(MemberReferenceTree tree, String owner) {
        call(tree, trees.getElement(getCurrentPath()), tree.getQualifierExpression(), tree.getName().toString(), owner);
        return super.visitMemberReference(tree, owner);
    }

    @Override
    public Void visitNewClass(NewClassTree tree, String owner) {
        call(tree, trees.getElement(getCurrentPath()), null, tree.getIdentifier().toString().replaceAll("<.*", ""), owner);
        return super.visitNewClass(tree, owner);
    }

    private void call(Tree at, Element target, ExpressionTree receiver, String name, String owner) {
        List<String> names = new ArrayList<>(List.of(name)), to = new ArrayList<>();
        if (receiver instanceof IdentifierTree || receiver instanceof MemberSelectTree) {
            names.add(receiver + "." + name);
        }
        if (!(target instanceof ExecutableElement method)) {
            // A class of the exercise is involved, which the compiler has not been given.
            ids.forEach((own, id) -> to.addAll(own.getSimpleName().contentEquals(name) ? List.of(id) : List.of()));
            report("call", at, owner, list("names", names) + list("to", to) + ",\"unsure\":" + (receiver != null && !to.isEmpty()));
            return;
        }
        names.add(method.getKind() == ElementKind.CONSTRUCTOR ? method.getEnclosingElement().toString() : nameOf(method));
        if (receiver != null && trees.getTypeMirror(new TreePath(getCurrentPath(), receiver)) instanceof DeclaredType type) {
            names.add(type.asElement() + "." + name);
        }
        if (ids.containsKey(method)) {
            if (!method.getModifiers().contains(Modifier.ABSTRACT)) {
                to.add(ids.get(method));
            }
            if (!(receiver instanceof IdentifierTree word && word.getName().contentEquals("super"))) {
                ids.forEach((own, id) -> to.addAll(overrides(own, method) ? List.of(id) : List.of()));
            }
            if (to.isEmpty()) {
                to.add(ids.get(method));
            }
        }
        report("call", at, owner, list("names", names) + list("to", to));
    }

    private boolean overrides(Element own, ExecutableElement method) {
        return own instanceof ExecutableElement heir && task.getElements().overrides(heir, method, (TypeElement) heir.getEnclosingElement());
    }
}
