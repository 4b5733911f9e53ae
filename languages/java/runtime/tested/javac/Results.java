package tested.javac;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.LabeledStatementTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeKind;

/** Mends the statements that report a call's value. */
final class Results extends TreePathScanner<Void, LabeledStatementTree> {
    private final Analysis harness;

    Results(Analysis harness) {
        this.harness = harness;
    }

    void mend() {
        scan(harness.unit, null);
    }

    @Override
    public Void visitLabeledStatement(LabeledStatementTree statement, LabeledStatementTree report) {
        if (Analysis.hasLabel(statement, "$void") && statement.getStatement() instanceof BlockTree block) {
            // The guess that the call is void may be what fails. The next round asks the compiler.
            String call = harness.text(block.getStatements().get(0));
            harness.replace(statement, "$report: $judge.accept(\"value\", " + call.substring(0, call.length() - 1) + ");");
            return null;
        }
        boolean failedReport = Analysis.hasLabel(statement, "$report") && harness.hasErrorIn(statement);
        return super.visitLabeledStatement(statement, failedReport ? statement : null);
    }

    @Override
    public Void visitMethodInvocation(MethodInvocationTree call, LabeledStatementTree report) {
        if (report != null && call.getMethodSelect().toString().equals("$result")
                && call.getArguments().get(0) instanceof LambdaExpressionTree lambda) {
            // A lambda cannot use every variable, and it hides what is wrong with its body.
            harness.replace(call, harness.text(lambda.getBody()));
            return null;
        }
        if (report != null && isReported(getCurrentPath()) && isVoid(call)) {
            // A void method gives nothing, which is a wrong value and no fault of compilation.
            String before = harness.source.text().substring(harness.start(report), harness.start(call));
            String after = harness.source.text().substring(harness.end(call), harness.end(report));
            harness.replace(report, harness.text(call) + "; " + before + "null" + after);
            return null;
        }
        return super.visitMethodInvocation(call, report);
    }

    /** The value is the second argument of accept, or the first of a check that is flattened. */
    private static boolean isReported(TreePath path) {
        if (!(path.getParentPath().getLeaf() instanceof MethodInvocationTree taker)) {
            return false;
        }
        Tree outer = path.getParentPath().getParentPath().getLeaf();
        return taker.getMethodSelect().toString().equals("$judge.accept")
                || outer instanceof MemberSelectTree select && select.getIdentifier().contentEquals("flattened") && taker.getArguments().get(0) == path.getLeaf();
    }

    private boolean isVoid(MethodInvocationTree call) {
        return harness.trees.getElement(Analysis.child(getCurrentPath(), call.getMethodSelect())) instanceof ExecutableElement method
                && method.getReturnType().getKind() == TypeKind.VOID;
    }
}
