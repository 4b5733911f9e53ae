package tested.javac;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LabeledStatementTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.PrimitiveTypeTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreeScanner;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.type.TypeKind;

/**
 * Makes the variables that a suite's own code declares last for the context, as those of its assignments do: each gets
 * a holder NAME$TESTCASE, and later testcases work on a copy. A testcase is a block $scopeN, with its code in $code.
 */
final class Declarations extends TreeScanner<Void, Void> {
    private final Analysis harness;
    /** For each variable that the context's own code has declared so far, the last testcase that did. */
    private final Map<String, Integer> declaredIn = new LinkedHashMap<>();

    Declarations(Analysis harness) {
        this.harness = harness;
    }

    void keep() {
        scan(harness.unit, null);
    }

    @Override
    public Void visitMethod(MethodTree context, Void unused) {
        if (context.getName().toString().startsWith("tested_")) {
            declaredIn.clear();
            scan(context.getBody(), null);
        }
        return null;
    }

    @Override
    public Void visitLabeledStatement(LabeledStatementTree scope, Void unused) {
        if (!Analysis.hasLabel(scope, "$scope") || !(scope.getStatement() instanceof BlockTree block)) {
            return null;
        }
        BlockTree code = codeIn(block.getStatements());
        Map<String, VariableTree> declared = new LinkedHashMap<>();
        for (StatementTree statement : code == null ? List.<StatementTree>of() : code.getStatements()) {
            if (statement instanceof VariableTree variable) {
                declared.put(variable.getName().toString(), variable);
            }
        }
        Map<String, String> holders = holdersCopiedIn(block);
        boolean affected = !declaredIn.isEmpty() || !declared.isEmpty();
        declaredIn.forEach((name, index) -> holders.merge(name, name + "$" + index, (assigned, own) -> indexOf(assigned) > index ? assigned : own));
        holders.keySet().removeAll(declared.keySet());
        int index = Integer.parseInt(scope.getLabel().toString().substring("$scope".length()));
        StringBuilder copies = new StringBuilder();
        holders.forEach((name, holder) -> copies.append("var " + name + " = " + holder + "; "));
        for (VariableTree variable : declared.values()) {
            addHolder(variable, variable.getName() + "$" + index, scope, code, copies.toString());
            declaredIn.put(variable.getName().toString(), index);
        }
        if (affected) {
            rewriteCopies(block, holders, copies.toString(), code != null);
        }
        return null;
    }

    private static BlockTree codeIn(List<? extends StatementTree> statements) {
        for (StatementTree statement : statements) {
            if (Analysis.hasLabel(statement, "$code") && ((LabeledStatementTree) statement).getStatement() instanceof BlockTree code) {
                return code;
            }
            if (statement instanceof TryTree attempt) {
                return codeIn(attempt.getBlock().getStatements());
            }
        }
        return null;
    }

    private static Map<String, String> holdersCopiedIn(BlockTree block) {
        Map<String, String> holders = new HashMap<>();
        for (StatementTree statement : block.getStatements()) {
            if (isCopy(statement)) {
                VariableTree copy = (VariableTree) statement;
                holders.put(copy.getName().toString(), copy.getInitializer().toString());
            }
        }
        return holders;
    }

    static boolean isCopy(Tree statement) {
        return statement instanceof VariableTree copy && copy.getInitializer() instanceof IdentifierTree holder
                && holder.getName().toString().startsWith(copy.getName() + "$");
    }

    private static int indexOf(String holder) {
        return Integer.parseInt(holder.substring(holder.lastIndexOf('$') + 1));
    }

    private void addHolder(VariableTree variable, String holder, Tree scope, BlockTree code, String copies) {
        String declaration = variable.getType() + " " + holder + " = null; ";
        if (variable.getType() == null) {
            // Code that never runs lets the compiler infer the type.
            String statements = harness.source.text().substring(harness.start(code) + 1, harness.end(code) - 1);
            declaration = "var " + holder + " = true ? null : switch (0) { default -> { " + copies + statements + " yield (" + variable.getName() + "); } }; ";
        } else if (variable.getType() instanceof PrimitiveTypeTree primitive) {
            declaration = primitive + " " + holder + (primitive.getPrimitiveTypeKind() == TypeKind.BOOLEAN ? " = false; " : " = 0; ");
        }
        harness.source.insert(harness.start(scope), declaration);
        if (variable.getInitializer() != null) {
            harness.source.insert(harness.end(code) - 1, holder + " = " + variable.getName() + "; ");
        }
    }

    /** Replaces the copies at the start of a testcase, and the assignments that save them at the end of its own code. */
    private void rewriteCopies(BlockTree block, Map<String, String> holders, String copies, boolean hasCode) {
        harness.source.insert(harness.start(block) + 1, copies);
        boolean pastCode = false;
        for (StatementTree statement : block.getStatements()) {
            if (isCopy(statement) || pastCode && !harness.text(statement).startsWith("$judge")) {
                harness.replace(statement, "");
            }
            pastCode |= hasCode && statement instanceof TryTree;
        }
        if (pastCode) {
            holders.forEach((name, holder) -> harness.source.insert(harness.end(block) - 1, holder + " = " + name + "; "));
        }
    }
}
