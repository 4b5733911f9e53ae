package tested.javac;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.PrimitiveType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;

/** Writes a suite's literal, as the templates and Terms spell it, in the type that a parameter asks for. */
final class Literals {
    /** Code of the wanted type. Its cost says how far that is from the literal's own type, and is 0 if it has it. */
    record Fit(String text, int cost) {}

    /** The types that each kind of collection can take, the nearest first. */
    private static final List<String> LISTS = List.of("List", "ArrayList", "LinkedList", "Vector", "ArrayDeque");
    private static final List<String> SETS = List.of("Set", "LinkedHashSet", "TreeSet");
    private static final List<String> MAPS = List.of("Map", "LinkedHashMap", "TreeMap");

    private final Analysis harness;

    Literals(Analysis harness) {
        this.harness = harness;
    }

    /** Gives null if the expression cannot have the type. */
    Fit fit(TreePath path, TypeMirror type) {
        TypeMirror wanted = bound(type);
        Tree tree = path.getLeaf();
        Fit unchanged = new Fit(harness.text(tree), 0);
        if (wanted.getKind() == TypeKind.TYPEVAR || wanted.toString().equals("java.lang.Object") || tree instanceof LambdaExpressionTree) {
            return unchanged;
        }
        Fit fit = switch (termOf(tree)) {
            case "$sequence", "$single", "$integers" -> wanted instanceof ArrayType array ? array(path, array) : collection(path, wanted, LISTS);
            case "$list" -> collection(inner(path), wanted, LISTS);
            case "$set" -> collection(inner(path), wanted, SETS);
            case "$map" -> map(path, wanted);
            case "$unboxed" -> wanted instanceof ArrayType array ? array(inner(path), array) : null;
            default -> tree instanceof NewArrayTree && wanted instanceof ArrayType array ? array(path, array) : other(path, wanted);
        };
        return fit != null && fit.cost == 0 ? unchanged : fit;
    }

    /** Spells a type for a variable, which cannot have the method's type variables. */
    String spelling(TypeMirror type) {
        return hasVariable(type) ? harness.types.erasure(type).toString().replace("...", "[]") : type.toString().replace("...", "[]");
    }

    private static boolean hasVariable(TypeMirror type) {
        return type.getKind() == TypeKind.TYPEVAR
                || type instanceof ArrayType array && hasVariable(array.getComponentType())
                || type instanceof WildcardType
                || type instanceof DeclaredType declared && declared.getTypeArguments().stream().anyMatch(Literals::hasVariable);
    }

    private TypeMirror bound(TypeMirror type) {
        if (!(type instanceof WildcardType wildcard)) {
            return type;
        }
        TypeMirror bound = wildcard.getExtendsBound() != null ? wildcard.getExtendsBound() : wildcard.getSuperBound();
        return bound != null ? bound : named("java.lang.Object");
    }

    private TypeMirror named(String name) {
        return harness.types.erasure(harness.elements.getTypeElement(name).asType());
    }

    private static String termOf(Tree tree) {
        return tree instanceof MethodInvocationTree call && call.getMethodSelect().getKind() == Tree.Kind.IDENTIFIER ? call.getMethodSelect().toString() : "";
    }

    private static TreePath inner(TreePath path) {
        return Analysis.child(path, ((MethodInvocationTree) path.getLeaf()).getArguments().get(0));
    }

    private Fit array(TreePath path, ArrayType wanted) {
        TypeMirror element = wanted.getComponentType();
        if (termOf(path.getLeaf()).equals("$integers") && element.getKind() == TypeKind.INT) {
            return new Fit("$unboxed(" + harness.text(path.getLeaf()) + ")", 1);
        }
        List<Fit> items = items(path, element);
        if (items == null) {
            return null;
        }
        String type = spelling(harness.types.erasure(wanted));
        // The elements of a generic array are the wrappers of the literals.
        if (element.getKind() == TypeKind.TYPEVAR && !items.isEmpty() && path.getLeaf() instanceof MethodInvocationTree) {
            return new Fit("$sequence(" + joined(items) + ").toArray(new " + boxedTypeOf(inner(path)) + "[0])", 1);
        }
        return new Fit("new " + type + "{" + joined(items) + "}", 1 + cost(items));
    }

    private String boxedTypeOf(TreePath path) {
        TypeMirror type = harness.trees.getTypeMirror(path);
        if (type instanceof PrimitiveType primitive && type.getKind().isPrimitive()) {
            return harness.types.boxedClass(primitive).toString();
        }
        return type != null && type.getKind() == TypeKind.DECLARED ? harness.types.erasure(type).toString() : "java.lang.Object";
    }

    private Fit collection(TreePath path, TypeMirror wanted, List<String> classes) {
        List<Fit> items = items(path, typeArgument(wanted, 0));
        if (items == null) {
            return null;
        }
        String code = cost(items) == 0 ? harness.text(path.getLeaf()) : (items.size() == 1 ? "$single(" : "$sequence(") + joined(items) + ")";
        return inClass(new Fit(classes == SETS ? "$set(" + code + ")" : code, cost(items)), wanted, classes);
    }

    private Fit map(TreePath path, TypeMirror wanted) {
        List<Fit> entries = new ArrayList<>();
        for (ExpressionTree entry : ((MethodInvocationTree) path.getLeaf()).getArguments()) {
            List<Fit> pair = new ArrayList<>();
            for (ExpressionTree part : ((MethodInvocationTree) entry).getArguments()) {
                pair.add(fit(Analysis.child(Analysis.child(path, entry), part), typeArgument(wanted, pair.size())));
            }
            if (pair.contains(null)) {
                return null;
            }
            entries.add(new Fit("$entry(" + joined(pair) + ")", cost(pair)));
        }
        return inClass(new Fit("$map(" + joined(entries) + ")", cost(entries)), wanted, MAPS);
    }

    /** Copies a collection into the first of the classes that is of the wanted type. The very first needs no copy. */
    private Fit inClass(Fit collection, TypeMirror wanted, List<String> classes) {
        for (int i = 0; i < classes.size(); i++) {
            if (harness.types.isAssignable(named("java.util." + classes.get(i)), harness.types.erasure(wanted))) {
                return i == 0 ? collection : new Fit("new java.util." + classes.get(i) + "<>(" + collection.text + ")", collection.cost + i);
            }
        }
        return null;
    }

    private TypeMirror typeArgument(TypeMirror type, int index) {
        return type instanceof DeclaredType declared && index < declared.getTypeArguments().size()
                ? declared.getTypeArguments().get(index) : named("java.lang.Object");
    }

    private List<Fit> items(TreePath path, TypeMirror element) {
        List<Fit> items = new ArrayList<>();
        if (termOf(path.getLeaf()).equals("$integers")) {
            for (String digits : harness.text(inner(path).getLeaf()).replaceAll("[^-\\d ]", "").trim().split(" ")) {
                TypeMirror wanted = bound(element);
                boolean suits = wanted.getKind() == TypeKind.TYPEVAR || harness.types.isAssignable(named("java.lang.Integer"), wanted);
                items.add(suits && !wanted.getKind().isPrimitive() ? new Fit(digits, 0) : number(digits, wanted));
            }
        } else {
            for (ExpressionTree item : path.getLeaf() instanceof NewArrayTree array
                    ? array.getInitializers() : ((MethodInvocationTree) path.getLeaf()).getArguments()) {
                items.add(fit(Analysis.child(path, item), element));
            }
        }
        return items.contains(null) ? null : items;
    }

    private Fit other(TreePath path, TypeMirror wanted) {
        String text = harness.text(path.getLeaf());
        Fit number = number(text, wanted);
        if (number != null) {
            return number;
        }
        if (path.getLeaf() instanceof LiteralTree literal && literal.getValue() instanceof String letter && letter.length() == 1
                && List.of("char", "java.lang.Character").contains(wanted.toString())) {
            return new Fit("(char) " + (int) letter.charAt(0), 1);
        }
        TypeMirror type = path.getLeaf().getKind() == Tree.Kind.STRING_LITERAL ? named("java.lang.String") : harness.trees.getTypeMirror(path);
        boolean unknown = type == null || !type.getKind().isPrimitive() && !List.of(TypeKind.DECLARED, TypeKind.ARRAY, TypeKind.NULL).contains(type.getKind());
        return unknown || harness.types.isAssignable(type, hasVariable(wanted) ? harness.types.erasure(wanted) : wanted) ? new Fit(text, 0) : null;
    }

    /** An integer takes any numeric type that holds it, and a real any that has fractions. */
    private static Fit number(String text, TypeMirror wanted) {
        boolean whole = text.matches("-?\\d+L?");
        if (!whole && !text.matches("-?[\\d.]+(e[-+]?\\d+)?d")) {
            return null;
        }
        String digits = text.replaceAll("[Ld]$", "");
        boolean small = whole && digits.equals(text);
        return switch (wanted.toString().replace("java.lang.", "")) {
            case "int", "Integer" -> small ? new Fit(text, 0) : null;
            case "long", "Long" -> whole ? new Fit(digits + "L", small ? 1 : 0) : null;
            case "double", "Double" -> new Fit(digits + "d", whole ? 2 : 0);
            case "float", "Float" -> new Fit("(float) " + text, 3);
            case "short", "Short" -> small && (short) Integer.parseInt(text) == Integer.parseInt(text) ? new Fit("(short) " + text, 4) : null;
            case "byte", "Byte" -> small && (byte) Integer.parseInt(text) == Integer.parseInt(text) ? new Fit("(byte) " + text, 5) : null;
            case "java.math.BigInteger" -> whole ? new Fit("new java.math.BigInteger(\"" + digits + "\")", 6) : null;
            case "java.math.BigDecimal" -> new Fit("new java.math.BigDecimal(\"" + digits + "\")", 7);
            default -> null;
        };
    }

    private static String joined(List<Fit> items) {
        return items.stream().map(Fit::text).collect(Collectors.joining(", "));
    }

    private static int cost(List<Fit> items) {
        return items.stream().mapToInt(Fit::cost).max().orElse(0);
    }
}
