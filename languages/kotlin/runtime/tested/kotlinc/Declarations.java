package tested.kotlinc;

import com.intellij.psi.PsiElement;
import com.intellij.psi.SyntaxTraverser;
import com.intellij.psi.util.PsiTreeUtil;
import java.util.*;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jetbrains.kotlin.lexer.KtTokens;
import org.jetbrains.kotlin.psi.*;

/** Knows what the student declares, and which of that a name means. A type is its simple name, or null if it is unknown. */
final class Declarations {
    /** The student's functions that a call may reach, and whether it may be a library's all the same. */
    record Targets(List<PsiElement> found, boolean unsure) {}

    static final Pattern PATH = Pattern.compile("[\\pL\\w.]+");
    /** Methods that many of the library's types have. */
    private static final Pattern COMMON = Pattern.compile("add|clear|contains|count|equals|filter|find|get|hashCode|indexOf|isEmpty|iterator|map|max|min"
            + "|peek|pop|push|remove|reverse|reversed|set|sort|sorted|sum|toString|compareTo");

    /** The name of each function. */
    final Map<PsiElement, String> functions = new HashMap<>();
    private final Map<PsiElement, String> ids = new HashMap<>();
    private final Map<String, KtClassOrObject> classes = new HashMap<>();
    private final Map<String, List<KtCallableDeclaration>> byName = new HashMap<>();
    /** The lambdas that a variable is given. */
    private final Map<PsiElement, List<PsiElement>> held = new HashMap<>();
    private final Set<PsiElement> beingTyped = new HashSet<>();

    Declarations(Collection<KtFile> files) {
        files.forEach(file -> SyntaxTraverser.psiTraverser(file).forEach(this::index));
        files.forEach(file -> SyntaxTraverser.psiTraverser(file).forEach(this::nameFunction));
    }

    private void index(PsiElement node) {
        if (node instanceof KtClassOrObject type && type.getName() != null) {
            classes.putIfAbsent(type.getName(), type);
        } else if (node instanceof KtCallableDeclaration member && member.getName() != null) {
            byName.computeIfAbsent(member.getName(), name -> new ArrayList<>()).add(member);
        }
    }

    private void nameFunction(PsiElement node) {
        if (node instanceof KtNamedFunction function && function.getName() != null) {
            if (function.hasBody()) {
                functions.put(node, prefixOf(function) + function.getName());
            }
        } else if (node instanceof KtPropertyAccessor accessor && accessor.hasBody()) {
            functions.put(node, prefixOf(accessor.getProperty()) + accessor.getProperty().getName());
        } else if ((node instanceof KtSecondaryConstructor || node instanceof KtClassInitializer) && classOf(node) instanceof KtClass type) {
            functions.put(node, prefixOf(node) + type.getName());
        } else if (node instanceof KtLambdaExpression || node instanceof KtNamedFunction) {
            KtCallableDeclaration holder = node.getParent() instanceof KtProperty property ? property : null;
            if (node.getParent() instanceof KtBinaryExpression assignment && assignment.getLeft() instanceof KtNameReferenceExpression word && isAssigned(word)) {
                holder = variable(word, word.getReferencedName(), null);
            }
            if (holder != null) {
                functions.put(node, prefixOf(holder) + holder.getName());
                held.computeIfAbsent(holder, none -> new ArrayList<>()).add(node);
            }
        }
    }

    private String prefixOf(PsiElement declaration) {
        for (PsiElement around = declaration.getParent(); around != null; around = around.getParent()) {
            if (functions.containsKey(around)) {
                return functions.get(around) + ".";
            } else if (around instanceof KtClassOrObject type && type.getName() != null && !isCompanion(type)) {
                return prefixOf(type) + type.getName() + ".";
            }
        }
        return extended(declaration) == null ? "" : extended(declaration) + ".";
    }

    String idOf(PsiElement function) {
        return ids.computeIfAbsent(function, none -> String.valueOf(ids.size() + 1));
    }

    boolean isOwn(String type) {
        return classes.containsKey(type);
    }

    private static boolean isCompanion(PsiElement type) {
        return type instanceof KtObjectDeclaration object && object.isCompanion();
    }

    /** The class that something is a member of, or null. A companion's members count as those of its class. */
    static KtClassOrObject classOf(PsiElement member) {
        boolean isMember = member.getParent() instanceof KtClassBody || member instanceof KtParameter parameter && parameter.hasValOrVar();
        KtClassOrObject type = isMember ? PsiTreeUtil.getParentOfType(member, KtClassOrObject.class) : null;
        return isCompanion(type) ? classOf(type) : type;
    }

    private static String nameOf(KtTypeReference type) {
        KtTypeElement element = type == null ? null : type.getTypeElement();
        return (element instanceof KtNullableType nullable ? nullable.getInnerType() : element) instanceof KtUserType named ? named.getReferencedName() : null;
    }

    private static String extended(PsiElement member) {
        return member instanceof KtCallableDeclaration callable ? nameOf(callable.getReceiverTypeReference()) : null;
    }

    static KtExpression receiverOf(PsiElement selector) {
        return selector.getParent() instanceof KtQualifiedExpression whole && whole.getSelectorExpression() == selector ? whole.getReceiverExpression() : null;
    }

    static List<KtExpression> argumentsOf(KtCallExpression call) {
        return call.getValueArguments().stream().map(argument -> argument.getArgumentExpression()).toList();
    }

    static boolean isAssigned(PsiElement target) {
        return target.getParent() instanceof KtBinaryExpression assignment && assignment.getLeft() == target && assignment.getOperationToken() == KtTokens.EQ;
    }

    private boolean inherits(KtClassOrObject type, String ancestor) {
        if (type instanceof KtEnumEntry) {
            return ancestor.equals(classOf(type).getName()) || inherits(classOf(type), ancestor);
        }
        Deque<KtClassOrObject> todo = new ArrayDeque<>(type == null ? List.of() : List.of(type));
        for (Set<String> seen = new HashSet<>(); !todo.isEmpty(); todo.pop()) {
            for (KtSuperTypeListEntry entry : todo.peek().getSuperTypeListEntries()) {
                String name = nameOf(entry.getTypeReference());
                if (ancestor.equals(name)) {
                    return true;
                } else if (isOwn(name) && seen.add(name)) {
                    todo.add(classes.get(name));
                }
            }
        }
        return false;
    }

    /** Whether a type has a member: its own, an ancestor's, an heir's override, or an extension. */
    private boolean has(String type, KtCallableDeclaration member) {
        KtClassOrObject home = classOf(member);
        String owner = extended(member) != null || home == null ? extended(member) : home.getName();
        return owner != null && (owner.equals(type) || inherits(classes.get(type), owner)) || member.hasModifier(KtTokens.OVERRIDE_KEYWORD) && inherits(home, type);
    }

    /** Whether an expression names a package or a class that is not the student's. */
    boolean isLibrary(KtExpression receiver) {
        String text = receiver.getText(), first = text.split("\\.", 2)[0];
        return PATH.matcher(text).matches() && (text.equals(first) ? first.matches("\\p{Lu}.*") : first.matches("kotlin|javax?|System"))
                && !isOwn(first) && variable(receiver, first, null) == null;
    }

    /** The type of `this` that a declaration brings, if any. */
    private static String selfOf(PsiElement scope) {
        return scope instanceof KtClassOrObject type && !isCompanion(type) ? type.getName() : extended(scope);
    }

    /** Those of some declarations that are nearest to a place. */
    private List<KtCallableDeclaration> visible(PsiElement at, List<KtCallableDeclaration> candidates) {
        for (PsiElement around = at.getParent(); around != null; around = around.getParent()) {
            PsiElement scope = around;
            List<KtCallableDeclaration> found = candidates.stream().filter(each -> isDeclaredIn(scope, each, at) || selfOf(scope) != null && has(selfOf(scope), each)).toList();
            if (!found.isEmpty()) {
                return found;
            }
        }
        return List.of();
    }

    private static boolean isDeclaredIn(PsiElement scope, KtCallableDeclaration each, PsiElement at) {
        PsiElement parent = each.getParent() instanceof KtDestructuringDeclaration whole ? whole.getParent() : each.getParent();
        if (parent instanceof KtParameter) {
            parent = parent.getParent();
        }
        if (parent instanceof KtFile) {
            return scope instanceof KtFile && extended(each) == null;
        } else if (parent instanceof KtBlockExpression) {
            return scope == parent && extended(each) == null && (each instanceof KtNamedFunction ? each.getTextOffset() : each.getTextRange().getEndOffset()) <= at.getTextOffset();
        }
        return scope == (parent instanceof KtParameterList || parent instanceof KtClassBody ? parent.getParent() : parent);
    }

    private List<KtCallableDeclaration> named(String name, boolean wantsFunctions) {
        return byName.getOrDefault(name, List.of()).stream().filter(each -> wantsFunctions ? each instanceof KtNamedFunction : !(each instanceof KtFunction)).toList();
    }

    KtCallableDeclaration variable(PsiElement at, String name, KtExpression receiver) {
        List<KtCallableDeclaration> candidates = named(name, false);
        if (receiver == null || candidates.isEmpty()) {
            return visible(at, candidates).stream().findFirst().orElse(null);
        }
        String type = typeOf(receiver);
        return candidates.stream().filter(each -> type != null && has(type, each)).findFirst().orElse(null);
    }

    /** The functions that the use of a variable leads to. */
    List<PsiElement> codeOf(KtCallableDeclaration variable, boolean isAssigned) {
        KtPropertyAccessor accessor = variable instanceof KtProperty property ? isAssigned ? property.getSetter() : property.getGetter() : null;
        return functions.containsKey(accessor) ? List.of(accessor) : isAssigned ? List.of() : held.getOrDefault(variable, List.of());
    }

    String typeOf(KtExpression value) {
        if (value instanceof KtParenthesizedExpression group) {
            return typeOf(group.getExpression());
        } else if (value instanceof KtPostfixExpression postfix) {
            return typeOf(postfix.getBaseExpression());
        } else if (value instanceof KtQualifiedExpression whole) {
            return typeOf(whole.getSelectorExpression());
        } else if (value instanceof KtBinaryExpressionWithTypeRHS cast) {
            return nameOf(cast.getRight());
        } else if (value instanceof KtStringTemplateExpression) {
            return "String";
        } else if (value instanceof KtConstantExpression) {
            return value.getText().matches("\\d{1,9}") ? "Int" : value.getText().matches("\\d*\\.\\d+") ? "Double" : null;
        } else if (value instanceof KtThisExpression) {
            // In a lambda, it may be the receiver of `apply` or `with`.
            for (PsiElement around = value; around != null && !(around instanceof KtLambdaExpression); around = around.getParent()) {
                if (selfOf(around) != null) {
                    return selfOf(around);
                }
            }
        } else if (value instanceof KtNameReferenceExpression word) {
            KtCallableDeclaration variable = variable(word, word.getReferencedName(), receiverOf(word));
            return variable != null ? declaredType(variable) : isOwn(word.getReferencedName()) ? word.getReferencedName() : null;
        } else if (value instanceof KtCallExpression call && call.getCalleeExpression() instanceof KtNameReferenceExpression word) {
            return resultOf(call, word.getReferencedName());
        }
        return null;
    }

    private String resultOf(KtCallExpression call, String name) {
        List<KtCallableDeclaration> own = named(name, true);
        if (!own.isEmpty()) {
            return own.size() == 1 && !COMMON.matcher(name).matches() ? declaredType(own.get(0)) : null;
        } else if (name.matches("to(Int|Long|Double|Float|String|List|Set)")) {
            return name.substring("to".length());
        } else if (name.matches("(list|set|map|array|\\w+(List|Set|Map|Array))Of")) {
            return Character.toUpperCase(name.charAt(0)) + name.substring(1, name.length() - "Of".length());
        }
        return name.matches("\\p{Lu}.*") ? name : null;
    }

    private String declaredType(KtCallableDeclaration declaration) {
        if (declaration.getTypeReference() != null) {
            String name = nameOf(declaration.getTypeReference());
            // A type parameter may stand for anything, and Any is soon cast to something else.
            return name == null || !isOwn(name) && name.matches("\\p{Lu}|Any") ? null : name;
        } else if (!(declaration instanceof KtDeclarationWithInitializer variable) || !beingTyped.add(declaration)) {
            return null;
        } else {
            String type = typeOf(variable.getInitializer());
            beingTyped.remove(declaration);
            return type;
        }
    }

    /** Where a call may go. The arguments are null if they are not known. */
    Targets callees(PsiElement at, String name, KtExpression receiver, List<KtExpression> arguments) {
        KtCallableDeclaration variable = variable(at, name, receiver);
        if (held.containsKey(variable)) {
            return new Targets(held.get(variable), false);
        } else if (variable != null && variable.getTypeReference() != null && nameOf(variable.getTypeReference()) == null) {
            return new Targets(List.of(), true); // It has a function's type.
        }
        List<KtCallableDeclaration> fitting = named(name, true).stream().filter(each -> takes(each, arguments)).toList();
        List<KtCallableDeclaration> members = fitting.stream().filter(each -> classOf(each) != null || extended(each) != null).toList();
        String type = typeOf(receiver);
        List<KtCallableDeclaration> found;
        if (receiver == null) {
            found = visible(at, fitting);
            if (found.isEmpty() && isOwn(name)) {
                return new Targets(constructors(classes.get(name), arguments), false);
            }
        } else if (isLibrary(receiver)) {
            return new Targets(List.of(), false);
        } else if (receiver instanceof KtSuperExpression) {
            KtClassOrObject heir = PsiTreeUtil.getParentOfType(at, KtClassOrObject.class);
            return best(members.stream().filter(each -> classOf(each) != null && classOf(each).getName() != null && inherits(heir, classOf(each).getName())).toList(), arguments, false);
        } else {
            found = members.stream().filter(each -> type != null && has(type, each)).toList();
        }
        if (!found.isEmpty()) {
            return best(found, arguments, false);
        }
        // What is left: a receiver of unknown type, one that was cast, or an extension of a library's wider type.
        boolean isCommon = COMMON.matcher(name).matches();
        return best(members.stream().filter(each -> type == null || !isCommon && isOwn(type) || extended(each) != null && !isOwn(extended(each))).toList(),
                arguments, isCommon || receiver == null && PsiTreeUtil.getParentOfType(at, KtLambdaExpression.class) == null && members.stream().allMatch(each -> extended(each) == null));
    }

    private static boolean takes(KtCallableDeclaration function, List<KtExpression> arguments) {
        List<KtParameter> parameters = function.getValueParameters();
        long least = function.hasModifier(KtTokens.OVERRIDE_KEYWORD) ? 0 : parameters.stream().filter(each -> !each.hasDefaultValue() && !each.isVarArg()).count();
        return arguments == null || least <= arguments.size() && (arguments.size() <= parameters.size() || parameters.stream().anyMatch(KtParameter::isVarArg));
    }

    /** Prefers the functions that have code, and among overloads those with the types of the arguments. */
    private Targets best(List<KtCallableDeclaration> found, List<KtExpression> arguments, boolean unsure) {
        List<KtCallableDeclaration> left = narrowed(found, functions::containsKey);
        for (int i = 0; arguments != null && i < arguments.size() && left.size() > 1; i++) {
            int at = i;
            String type = typeOf(arguments.get(at));
            left = narrowed(left, each -> type != null && at < each.getValueParameters().size() && type.equals(nameOf(each.getValueParameters().get(at).getTypeReference())));
        }
        return new Targets(List.copyOf(left), unsure && !left.isEmpty());
    }

    private static <T> List<T> narrowed(List<T> all, Predicate<T> wanted) {
        return all.stream().anyMatch(wanted) ? all.stream().filter(wanted).toList() : all;
    }

    /** The class itself stands for a constructor without code. */
    private static List<PsiElement> constructors(KtClassOrObject type, List<KtExpression> arguments) {
        List<PsiElement> found = new ArrayList<>(type.getAnonymousInitializers());
        if (type.getPrimaryConstructor() == null || !takes(type.getPrimaryConstructor(), arguments)) {
            type.getSecondaryConstructors().stream().filter(each -> takes(each, arguments)).forEach(found::add);
        }
        return found.isEmpty() ? List.of(type) : found;
    }
}
