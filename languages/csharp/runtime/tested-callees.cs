// Knows the student's functions, and which of them a piece of code may call.
using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace TestedDriver;

// Symbol is a method, or the variable that holds a lambda.
sealed record Function(string Id, string Name, ISymbol Symbol);

sealed record Call(List<string> Names, List<string> To, bool Unsure = false);

sealed class Callees
{
    // A target without code, such as a constructor that the compiler adds.
    const string Bodiless = "bodiless";

    public readonly Dictionary<SyntaxNode, Function> Declared = new();
    readonly HashSet<SyntaxTree> files;
    readonly ILookup<ISymbol, string> ids;

    public Callees(List<SemanticModel> models)
    {
        files = models.Select(model => model.SyntaxTree).ToHashSet();
        foreach (SemanticModel model in models)
        {
            foreach (SyntaxNode node in model.SyntaxTree.GetRoot().DescendantNodes())
            {
                if (Declares(model, node) is ISymbol symbol) Declared[node] = new Function($"{Declared.Count + 1}", OwnName(symbol), Definition(symbol));
            }
        }
        ids = Declared.Values.ToLookup(function => function.Symbol, function => function.Id, SymbolEqualityComparer.Default);
    }

    static ISymbol Declares(SemanticModel model, SyntaxNode node) => node switch
    {
        BaseMethodDeclarationSyntax { Body: null, ExpressionBody: null } or AccessorDeclarationSyntax { Body: null, ExpressionBody: null } => null,
        BaseMethodDeclarationSyntax or LocalFunctionStatementSyntax or AccessorDeclarationSyntax => model.GetDeclaredSymbol(node),
        ArrowExpressionClauseSyntax { Parent: BasePropertyDeclarationSyntax property } => (model.GetDeclaredSymbol(property) as IPropertySymbol)?.GetMethod,
        AnonymousFunctionExpressionSyntax { Parent.Parent: VariableDeclaratorSyntax variable } => model.GetDeclaredSymbol(variable),
        AnonymousFunctionExpressionSyntax { Parent: AssignmentExpressionSyntax assignment } =>
            model.GetSymbolInfo(assignment.Left).Symbol is (ILocalSymbol or IFieldSymbol) and var variable ? variable : null,
        _ => null,
    };

    static ISymbol Definition(ISymbol symbol) =>
        (symbol is IMethodSymbol method ? method.ReducedFrom ?? method.PartialDefinitionPart ?? method : symbol).OriginalDefinition;

    static bool Same(ISymbol one, ISymbol other) => SymbolEqualityComparer.Default.Equals(one?.OriginalDefinition, other.OriginalDefinition);

    public bool IsOwn(ISymbol symbol) => symbol.Locations.Any(place => files.Contains(place.SourceTree));

    static string ShortName(ISymbol symbol) => symbol switch
    {
        IMethodSymbol { MethodKind: MethodKind.Constructor or MethodKind.StaticConstructor } => symbol.ContainingType.Name,
        IMethodSymbol { AssociatedSymbol: ISymbol property } => property.Name,
        _ => symbol.Name,
    };

    // The class and the method that the compiler makes for top-level statements are left out.
    static string OwnName(ISymbol symbol) =>
        symbol.ContainingSymbol is null or INamespaceSymbol or { Name: "<Main>$" } ? ShortName(symbol) : $"{OwnName(symbol.ContainingSymbol)}.{ShortName(symbol)}";

    public static string FullName(ISymbol symbol) =>
        symbol.ContainingSymbol is null or INamespaceSymbol { IsGlobalNamespace: true } ? symbol.Name : $"{FullName(symbol.ContainingSymbol)}.{symbol.Name}";

    // Returns null if the node, which stands for the symbol, calls nothing.
    public Call CallAt(SemanticModel model, SyntaxNode node, ISymbol symbol)
    {
        (SyntaxNode whole, ExpressionSyntax receiver) = node.Parent switch
        {
            MemberAccessExpressionSyntax access when access.Name == node => (access, access.Expression),
            MemberBindingExpressionSyntax binding => (binding, binding.Ancestors().OfType<ConditionalAccessExpressionSyntax>().First(a => a.WhenNotNull.Span.Contains(node.Span)).Expression),
            _ => (node, (node as ElementAccessExpressionSyntax)?.Expression),
        };
        bool invoked = whole.Parent is InvocationExpressionSyntax;
        var assignment = whole.Parent is AssignmentExpressionSyntax parent && parent.Left == whole ? parent : null;
        bool onlyWritten = assignment.IsKind(SyntaxKind.SimpleAssignmentExpression);
        List<string> names = node is SimpleNameSyntax word ? [word.Identifier.ValueText] : [];
        if (names.Count > 0 && receiver != null) names.Add($"{receiver.GetLastToken().ValueText}.{names[0]}");
        ITypeSymbol type = receiver == null ? null : model.GetTypeInfo(receiver).Type;
        switch (symbol)
        {
            case IMethodSymbol { MethodKind: MethodKind.BuiltinOperator }:
                return null;
            case IMethodSymbol method:
                names.Add(FullName(method.MethodKind == MethodKind.Constructor ? method.ContainingType : method));
                if (type is INamedTypeSymbol) names.Add($"{FullName(type)}.{method.Name}");
                List<string> to = Targets(method, type, receiver is BaseExpressionSyntax);
                return new Call(names, to.Count == 0 && IsOwn(method) ? [Bodiless] : to, to.Count > 0 && !IsOwn(method));
            case IPropertySymbol property:
                bool written = assignment != null || whole.Parent.Kind() is SyntaxKind.PreIncrementExpression or SyntaxKind.PostIncrementExpression
                    or SyntaxKind.PreDecrementExpression or SyntaxKind.PostDecrementExpression;
                List<string> accessors = new[] { onlyWritten ? null : property.GetMethod, written ? property.SetMethod : null }
                    .Where(accessor => accessor != null).SelectMany(accessor => Targets(accessor, type, receiver is BaseExpressionSyntax)).ToList();
                return accessors.Count > 0 ? new Call([.. names, FullName(property)], accessors, !IsOwn(property)) : null;
            case ILocalSymbol or IFieldSymbol when ids.Contains(symbol.OriginalDefinition):
                return assignment == null ? new Call(names, ids[symbol.OriginalDefinition].ToList()) : null;
            case null when invoked && names.Count > 0:
                // The receiver is dynamic.
                List<string> namesakes = Declared.Values.Where(function => function.Symbol.Name == names[0]).Select(function => function.Id).ToList();
                return new Call(names, namesakes, namesakes.Count > 0);
            default:
                return invoked ? new Call(names, [], Unsure: true) : null;
        }
    }

    // A method, and those that may take its place in a receiver of some type.
    List<string> Targets(IMethodSymbol method, ITypeSymbol receiver, bool exact)
    {
        List<string> to = ids[Definition(method)].ToList();
        if (exact || !(method.IsVirtual || method.IsAbstract || method.IsOverride)) return to;
        to.AddRange(Declared.Values
            .Where(function => function.Symbol is IMethodSymbol heir && Replaces(heir, method) && (receiver is not INamedTypeSymbol || Inherits(heir.ContainingType, receiver)))
            .Select(function => function.Id));
        return to.Distinct().ToList();
    }

    static bool Replaces(IMethodSymbol heir, IMethodSymbol method) =>
        heir.OverriddenMethod is IMethodSymbol overridden && (Same(overridden, method) || Replaces(overridden, method))
        || heir.ContainingType.AllInterfaces.Where(contract => Same(contract, method.ContainingType)).SelectMany(contract => contract.GetMembers(method.Name))
            .Any(member => Same(member, method) && Same(heir.ContainingType.FindImplementationForInterfaceMember(member), heir));

    static bool Inherits(INamedTypeSymbol type, ITypeSymbol ancestor) =>
        type != null && (Same(type, ancestor) || type.AllInterfaces.Any(contract => Same(contract, ancestor)) || Inherits(type.BaseType, ancestor));
}
