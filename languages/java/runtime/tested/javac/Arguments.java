package tested.javac;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LabeledStatementTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/** Gives the arguments of calls that do not compile the types of their parameters. */
final class Arguments extends TreePathScanner<Void, Void> {
    /** Marks a variable whose type has been changed, which happens only once. */
    private static final String RETYPED = "/* retyped */ ";

    private record Edit(Tree tree, String text, int cost) {}

    private final Analysis harness;
    private final Literals literals;
    /** The context's variables and copies, and the values that its holders are given. */
    private final Map<String, VariableTree> variables = new HashMap<>();
    private final Map<String, TreePath> values = new HashMap<>();

    Arguments(Analysis harness) {
        this.harness = harness;
        literals = new Literals(harness);
    }

    void fit() {
        scan(harness.unit, null);
    }

    @Override
    public Void visitMethod(MethodTree context, Void unused) {
        variables.clear();
        values.clear();
        return harness.hasErrorIn(context) ? super.visitMethod(context, null) : null;
    }

    /** A suite's own code means what it says. */
    @Override
    public Void visitLabeledStatement(LabeledStatementTree statement, Void unused) {
        return Analysis.hasLabel(statement, "$code") ? null : super.visitLabeledStatement(statement, null);
    }

    @Override
    public Void visitVariable(VariableTree variable, Void unused) {
        variables.put(variable.getName().toString(), variable);
        return super.visitVariable(variable, null);
    }

    @Override
    public Void visitAssignment(AssignmentTree assignment, Void unused) {
        values.put(assignment.getVariable().toString(), child(assignment.getExpression()));
        TypeMirror wanted = harness.trees.getTypeMirror(child(assignment.getVariable()));
        if (harness.hasErrorIn(assignment) && wanted != null && assignment.getVariable() instanceof MemberSelectTree) {
            apply(fitAll(List.of(assignment.getExpression()), List.of(wanted)));
        }
        return super.visitAssignment(assignment, null);
    }

    @Override
    public Void visitMethodInvocation(MethodInvocationTree call, Void unused) {
        if (harness.hasErrorIn(call) && call.getMethodSelect() instanceof MemberSelectTree select) {
            fitCall(Analysis.child(child(select), select.getExpression()), select.getIdentifier().toString(), call.getArguments());
        }
        return super.visitMethodInvocation(call, null);
    }

    @Override
    public Void visitNewClass(NewClassTree call, Void unused) {
        if (harness.hasErrorIn(call)) {
            fitCall(child(call.getIdentifier()), "<init>", call.getArguments());
        }
        return super.visitNewClass(call, null);
    }

    /** Takes the overload for which the arguments must change least. */
    private void fitCall(TreePath receiver, String name, List<? extends ExpressionTree> arguments) {
        if (!(harness.trees.getTypeMirror(receiver) instanceof DeclaredType owner) || owner.getKind() != TypeKind.DECLARED) {
            return;
        }
        TypeElement type = (TypeElement) owner.asElement();
        List<Edit> best = null;
        for (ExecutableElement overload : name.equals("<init>")
                ? ElementFilter.constructorsIn(type.getEnclosedElements()) : ElementFilter.methodsIn(harness.elements.getAllMembers(type))) {
            if (overload.getSimpleName().contentEquals(name)) {
                List<Edit> edits = fitAll(arguments, parameters(owner, overload));
                if (edits == null && overload.isVarArgs()) {
                    edits = fitAll(arguments, spread(parameters(owner, overload), arguments.size()));
                }
                if (edits != null && (best == null || cost(edits) < cost(best))) {
                    best = edits;
                }
            }
        }
        apply(best);
    }

    private List<? extends TypeMirror> parameters(DeclaredType owner, ExecutableElement overload) {
        return ((ExecutableType) harness.types.asMemberOf(owner, overload)).getParameterTypes();
    }

    /** Repeats the element of a variable-arity parameter for each argument that it takes. */
    private static List<TypeMirror> spread(List<? extends TypeMirror> parameters, int count) {
        List<TypeMirror> each = new ArrayList<>(parameters);
        TypeMirror element = ((ArrayType) each.remove(each.size() - 1)).getComponentType();
        while (each.size() < count) {
            each.add(element);
        }
        return each;
    }

    /** Gives null if an argument cannot have its type. */
    private List<Edit> fitAll(List<? extends ExpressionTree> arguments, List<? extends TypeMirror> parameters) {
        if (arguments.size() != parameters.size()) {
            return null;
        }
        List<Edit> edits = new ArrayList<>();
        for (int i = 0; i < arguments.size(); i++) {
            if (arguments.get(i) instanceof IdentifierTree variable && retype(variable, parameters.get(i), edits)) {
                continue;
            }
            Literals.Fit fit = literals.fit(child(arguments.get(i)), parameters.get(i));
            if (fit == null) {
                return null;
            }
            edits.add(new Edit(arguments.get(i), fit.text(), fit.cost()));
        }
        return edits;
    }

    /** A variable that holds a literal takes the type itself, so that the suite sees what the function does to it. */
    private boolean retype(IdentifierTree argument, TypeMirror wanted, List<Edit> edits) {
        VariableTree copy = variables.get(argument.getName().toString());
        if (!Declarations.isCopy(copy)) {
            return false;
        }
        String name = copy.getInitializer().toString();
        VariableTree holder = variables.get(name);
        TreePath value = values.get(name);
        if (holder == null || value == null || harness.text(holder).contains(RETYPED)) {
            return false;
        }
        Literals.Fit fit = literals.fit(value, wanted);
        if (fit == null || fit.cost() == 0) {
            return false;
        }
        String type = literals.spelling(wanted);
        edits.add(new Edit(holder, type + " " + RETYPED + name + (wanted.getKind().isPrimitive() ? " = 0;" : " = null;"), 1));
        edits.add(new Edit(value.getLeaf(), fit.text(), fit.cost()));
        return true;
    }

    private static int cost(List<Edit> edits) {
        return edits.stream().mapToInt(Edit::cost).sum();
    }

    private void apply(List<Edit> edits) {
        for (Edit edit : edits == null ? List.<Edit>of() : edits) {
            if (edit.cost > 0 && !edit.text.equals(harness.text(edit.tree))) {
                harness.replace(edit.tree, edit.text);
            }
        }
    }

    private TreePath child(Tree tree) {
        return Analysis.child(getCurrentPath(), tree);
    }
}
