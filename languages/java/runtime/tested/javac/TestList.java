package tested.javac;

import com.sun.source.tree.*;
import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.stream.Collectors;
import javax.lang.model.element.Modifier;
import javax.tools.*;

/**
 * Lists the JUnit tests of a file. It only parses, since the file does not compile without a submission. So a method
 * is one test, however many times it is invoked. This file stands alone, so that it can be started from its source.
 */
public final class TestList {
    private static final Set<String> TESTS = Set.of("Test", "ParameterizedTest", "RepeatedTest", "TestFactory", "TestTemplate");

    private final Map<String, ClassTree> classes = new HashMap<>();
    /** The title of each test, by an id such as Outer$Inner#method. */
    private final Map<String, String> titles = new LinkedHashMap<>();

    public static void main(String[] arguments) throws IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        DiagnosticCollector<JavaFileObject> problems = new DiagnosticCollector<>();
        Iterable<? extends JavaFileObject> files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8).getJavaFileObjects(arguments);
        CompilationUnitTree unit = ((JavacTask) compiler.getTask(null, null, problems, null, null, files)).parse().iterator().next();
        if (problems.getDiagnostics().stream().anyMatch(problem -> problem.getKind() == Diagnostic.Kind.ERROR)) {
            problems.getDiagnostics().forEach(System.err::println);
            System.exit(1);
        }
        TestList list = new TestList();
        unit.getTypeDecls().forEach(list::remember);
        unit.getTypeDecls().forEach(type -> list.addClass(type, "", ""));
        list.titles.forEach((id, title) -> System.out.println("{\"id\":" + quote(id) + ",\"title\":" + quote(title) + "}"));
    }

    private static String quote(String text) {
        return text.chars().mapToObj(c -> String.format("\\u%04x", c)).collect(Collectors.joining("", "\"", "\""));
    }

    private void remember(Tree tree) {
        if (tree instanceof ClassTree type) {
            classes.put(type.getSimpleName().toString(), type);
            type.getMembers().forEach(this::remember);
        }
    }

    private void addClass(Tree tree, String outer, String heading) {
        if (!(tree instanceof ClassTree type) || type.getKind() != Tree.Kind.CLASS || isOff(type.getModifiers())) {
            return;
        }
        String name = outer + type.getSimpleName();
        String title = outer.isEmpty() ? "" : heading + titleOf(type.getModifiers(), type.getSimpleName()) + " > ";
        if (!type.getModifiers().getFlags().contains(Modifier.ABSTRACT)) {
            addMethods(type, name, title, new HashSet<>());
        }
        type.getMembers().forEach(member -> addClass(member, name + "$", title));
    }

    /** Adds those that a class inherits within the file too. */
    private void addMethods(ClassTree type, String name, String heading, Set<ClassTree> seen) {
        if (type == null || !seen.add(type)) {
            return;
        }
        for (Tree member : type.getMembers()) {
            if (member instanceof MethodTree method && isTest(method.getModifiers())) {
                titles.putIfAbsent(name + "#" + method.getName(), heading + titleOf(method.getModifiers(), method.getName()));
            }
        }
        List<Tree> bases = new ArrayList<>(type.getImplementsClause());
        bases.add(type.getExtendsClause());
        bases.forEach(base -> addMethods(classes.get(String.valueOf(base).replaceAll("<.*", "")), name, heading, seen));
    }

    private static String nameOf(AnnotationTree annotation) {
        return annotation.getAnnotationType().toString().replaceAll(".*\\.", "");
    }

    private static boolean isOff(ModifiersTree modifiers) {
        return modifiers.getAnnotations().stream().map(TestList::nameOf).anyMatch(Set.of("Disabled", "Ignore")::contains);
    }

    private static boolean isTest(ModifiersTree modifiers) {
        return !isOff(modifiers) && !modifiers.getFlags().contains(Modifier.PRIVATE) && !modifiers.getFlags().contains(Modifier.STATIC)
                && modifiers.getAnnotations().stream().map(TestList::nameOf).anyMatch(TESTS::contains);
    }

    private static String titleOf(ModifiersTree modifiers, CharSequence name) {
        for (AnnotationTree annotation : modifiers.getAnnotations()) {
            for (ExpressionTree argument : nameOf(annotation).equals("DisplayName") ? annotation.getArguments() : List.<ExpressionTree>of()) {
                if ((argument instanceof AssignmentTree named ? named.getExpression() : argument) instanceof LiteralTree text) {
                    return String.valueOf(text.getValue());
                }
            }
        }
        return name.toString();
    }
}
