package tested.kotlinc;

import com.intellij.openapi.util.Disposer;
import com.intellij.psi.PsiElement;
import com.intellij.psi.SyntaxTraverser;
import com.intellij.psi.util.PsiTreeUtil;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.*;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jetbrains.kotlin.cli.common.messages.MessageCollector;
import org.jetbrains.kotlin.cli.jvm.compiler.EnvironmentConfigFiles;
import org.jetbrains.kotlin.cli.jvm.compiler.KotlinCoreEnvironment;
import org.jetbrains.kotlin.config.CommonConfigurationKeys;
import org.jetbrains.kotlin.config.CompilerConfiguration;
import org.jetbrains.kotlin.lexer.KtTokens;
import org.jetbrains.kotlin.psi.*;
import tested.kotlinc.Declarations.Targets;

/**
 * Reports the functions, calls, loops and imports of some files, from the compiler's syntax tree. Its analysis would
 * take as long as compiling, so only the types that the code spells out are known.
 */
public final class Facts {
    private static final Map<String, String> OPERATORS = Map.of("+", "plus", "-", "minus", "*", "times", "/", "div", "%", "rem");

    private final Declarations declared;
    private final String fileName;
    private final int[] lineEnds;
    /** The full name of each that an import brings, and the packages that are imported whole. */
    private final Map<String, String> imported = new HashMap<>();
    private final List<String> starred = new ArrayList<>();
    private final StringBuilder out = new StringBuilder();

    private Facts(Declarations declared, String fileName, String text) {
        this.declared = declared;
        this.fileName = fileName;
        lineEnds = IntStream.range(0, text.length()).filter(at -> text.charAt(at) == '\n').toArray();
    }

    public static void main(String[] names) throws IOException {
        CompilerConfiguration settings = new CompilerConfiguration();
        settings.put(CommonConfigurationKeys.MESSAGE_COLLECTOR_KEY, MessageCollector.Companion.getNONE());
        KtPsiFactory parser = new KtPsiFactory(
                KotlinCoreEnvironment.createForProduction(Disposer.newDisposable(), settings, EnvironmentConfigFiles.JVM_CONFIG_FILES).getProject(), false);
        Map<String, KtFile> files = new LinkedHashMap<>();
        for (String name : names) {
            String text = new String(Files.readAllBytes(Path.of(name)), StandardCharsets.UTF_8);
            files.put(name, parser.createFile(text.replace("\uFEFF", "").replaceAll("\r\n?", "\n")));
        }
        Declarations declared = new Declarations(files.values());
        files.forEach((name, file) -> {
            Facts facts = new Facts(declared, name, file.getText());
            SyntaxTraverser.psiTraverser(file).forEach(facts::examine);
            System.out.print(facts.out);
        });
        // The compiler's threads would keep the process alive.
        System.exit(0);
    }

    private static String quote(String text) {
        return text.chars().mapToObj(c -> c < ' ' || c > '~' || c == '"' || c == '\\' ? String.format("\\u%04x", c) : Character.toString(c))
                .collect(Collectors.joining("", "\"", "\""));
    }

    private static String list(String key, Collection<String> texts) {
        return texts.stream().map(Facts::quote).collect(Collectors.joining(",", ",\"" + key + "\":[", "]"));
    }

    private void report(String fact, PsiElement at, String more) {
        PsiElement owner = at.getParent();
        while (owner != null && !declared.functions.containsKey(owner)) {
            owner = owner.getParent();
        }
        int line = Math.abs(Arrays.binarySearch(lineEnds, at.getTextOffset()));
        out.append("{\"fact\":\"" + fact + "\",\"file\":" + quote(fileName) + ",\"line\":" + line
                + ",\"in\":\"" + (owner == null ? "" : declared.idOf(owner)) + "\"" + more + "}\n");
    }

    private void reportCall(PsiElement at, List<String> names, Targets targets) {
        List<String> all = new ArrayList<>(names), to = new ArrayList<>();
        for (PsiElement target : targets.found()) {
            to.add(declared.idOf(target));
            all.add(declared.functions.getOrDefault(target, ""));
        }
        report("call", at, list("names", all) + list("to", to) + ",\"unsure\":" + targets.unsure());
    }

    private void examine(PsiElement node) {
        if (declared.functions.containsKey(node)) {
            report("function", node, ",\"id\":\"" + declared.idOf(node) + "\"" + list("names", List.of(declared.functions.get(node))));
            if (node instanceof KtLambdaExpression || Declarations.classOf(node) instanceof KtObjectDeclaration object && object.isObjectLiteral()) {
                // These count as called where they stand.
                reportCall(node, List.of(), new Targets(List.of(node), false));
            }
        }
        if (node instanceof KtLoopExpression) {
            report("loop", node, "");
        } else if (node instanceof KtImportDirective directive && directive.getImportedFqName() != null) {
            String full = directive.getImportedFqName().asString(), last = directive.getImportedFqName().shortName().asString();
            report("import", node, list("names", List.of(full, last)));
            if (directive.isAllUnder()) {
                starred.add(full);
            } else {
                imported.put(Objects.requireNonNullElse(directive.getAliasName(), last), full);
            }
        } else if (node instanceof KtOperationReferenceExpression sign && node.getParent() instanceof KtBinaryExpression operation) {
            if (sign.getReferencedNameElementType() == KtTokens.IDENTIFIER) {
                call(sign, operation.getLeft(), Collections.singletonList(operation.getRight()));
            } else if (OPERATORS.containsKey(sign.getText())) {
                operator(sign, OPERATORS.get(sign.getText()), operation.getLeft(), Collections.singletonList(operation.getRight()));
            }
        } else if (node instanceof KtArrayAccessExpression access) {
            operator(node, Declarations.isAssigned(access) ? "set" : "get", access.getArrayExpression(), null);
        } else if (node instanceof KtNameReferenceExpression word
                && PsiTreeUtil.getParentOfType(word, KtImportDirective.class, KtPackageDirective.class, KtValueArgumentName.class) == null) {
            mention(word);
        }
    }

    private void operator(PsiElement at, String name, KtExpression receiver, List<KtExpression> arguments) {
        if (declared.isOwn(declared.typeOf(receiver))) {
            Targets targets = declared.callees(at, name, receiver, arguments);
            if (!targets.found().isEmpty()) {
                reportCall(at, List.of(), targets);
            }
        }
    }

    private void mention(KtNameReferenceExpression word) {
        String name = word.getReferencedName();
        boolean isCalled = word.getParent() instanceof KtCallExpression;
        KtExpression receiver = Declarations.receiverOf(isCalled ? word.getParent() : word);
        if (isCalled) {
            call(word, receiver, Declarations.argumentsOf((KtCallExpression) word.getParent()));
        } else if (word.getParent() instanceof KtCallableReferenceExpression reference && reference.getCallableReference() == word) {
            call(word, reference.getReceiverExpression(), null);
        } else {
            List<PsiElement> code = declared.codeOf(declared.variable(word, name, receiver), Declarations.isAssigned(receiver == null ? word : word.getParent()));
            if (!code.isEmpty()) {
                reportCall(word, List.of(name), new Targets(code, false));
            } else if (receiver == null && imported.containsKey(name) && declared.variable(word, name, null) == null) {
                report("import", word, list("names", List.of(imported.get(name), name)));
            }
        }
    }

    private void call(KtSimpleNameExpression word, KtExpression receiver, List<KtExpression> arguments) {
        String name = word.getReferencedName(), full = imported.getOrDefault(name, name);
        Targets targets = declared.callees(word, full.substring(full.lastIndexOf('.') + 1), receiver, arguments);
        List<String> names = new ArrayList<>(List.of(name, full));
        if (receiver != null) {
            String written = receiver.getText().replaceAll("[\\s?!]", ""), first = written.split("\\.", 2)[0];
            String qualifier = imported.getOrDefault(first, first) + written.substring(first.length());
            if (Declarations.PATH.matcher(written).matches()) {
                names.addAll(List.of(written + "." + name, qualifier + "." + name));
            }
            names.add(Objects.toString(declared.typeOf(receiver), "") + "." + name);
            if (declared.isLibrary(receiver)) {
                report("import", word, list("names", List.of(qualifier + "." + name)));
            }
        }
        if (targets.found().isEmpty()) {
            List.copyOf(names).forEach(known -> starred.forEach(prefix -> names.add(prefix + "." + known)));
            if (imported.containsKey(name)) {
                report("import", word, list("names", List.of(full, name)));
            }
        }
        reportCall(word, names, targets);
    }
}
