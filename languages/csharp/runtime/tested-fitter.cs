// A suite does not know the submission's types. Where the compiler refuses a
// testcase, this rewrites it to suit what the submission declares.
using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Text;
using static Microsoft.CodeAnalysis.CSharp.SyntaxFactory;

namespace TestedDriver;

// Parts are rewritten before the whole, so new code is always bound at the place of the old.
sealed class Fitter(SemanticModel model, List<TextSpan> faults, string submissionClass) : CSharpSyntaxRewriter
{
    public override SyntaxNode Visit(SyntaxNode node) =>
        node is StatementSyntax && !faults.Any(node.Span.IntersectsWith) ? node : base.Visit(node);

    SymbolInfo Bind(ExpressionSyntax code, int place) => model.GetSpeculativeSymbolInfo(place, code, SpeculativeBindingOption.BindAsExpression);

    // What the suite takes from the submission's class may be a function of its own code, or lie in a class of another name.
    public override SyntaxNode VisitMemberAccessExpression(MemberAccessExpressionSyntax access)
    {
        if (access.Expression.ToString() != submissionClass) return base.VisitMemberAccessExpression(access);
        SymbolInfo meant = model.GetSymbolInfo(access);
        if (meant.Symbol != null || meant.CandidateSymbols.Length > 0) return access;
        string name = access.Name.Identifier.ValueText;
        if (model.LookupSymbols(access.SpanStart, name: name).Any(found => found is ILocalSymbol or IMethodSymbol { MethodKind: MethodKind.LocalFunction }))
        {
            return access.Name;
        }
        if (model.GetSymbolInfo(access.Expression).Symbol != null) return access;
        return OwnerOf(name) is string owner ? access.WithExpression(ParseName(owner)) : access;
    }

    // A suite's own code may name a static member or a nested class without the class around it.
    public override SyntaxNode VisitIdentifierName(IdentifierNameSyntax identifier)
    {
        bool isMember = identifier.Parent is MemberAccessExpressionSyntax access && access.Name == identifier ||
            identifier.Parent is QualifiedNameSyntax or MemberBindingExpressionSyntax or NameColonSyntax or NameEqualsSyntax;
        string name = identifier.Identifier.ValueText;
        if (isMember || !faults.Contains(identifier.Span) || model.LookupSymbols(identifier.SpanStart, name: name).Any()) return identifier;
        return OwnerOf(name) is string owner ? ParseName(owner + "." + name).WithTriviaFrom(identifier) : identifier;
    }

    // The submission's class with such a member, if there is no doubt about it.
    string OwnerOf(string name)
    {
        SyntaxTree submission = model.Compilation.SyntaxTrees.First();
        string[] owners = model.Compilation.GetSymbolsWithName(name, SymbolFilter.TypeAndMember)
            .Where(member => (member.IsStatic || member is ITypeSymbol) && member.ContainingType != null)
            .Where(member => member.Locations.Any(location => location.SourceTree == submission))
            .Select(member => Name(member.ContainingType)).Distinct().ToArray();
        return owners.Length == 1 ? owners[0] : owners.FirstOrDefault(owner => owner.Split('.', ':')[^1] == submissionClass);
    }

    // A call that should have given a value may be void.
    public override SyntaxNode VisitArgument(ArgumentSyntax original)
    {
        var argument = (ArgumentSyntax)base.VisitArgument(original);
        bool isVoid = argument.Expression is InvocationExpressionSyntax && Bind(argument.Expression, original.SpanStart).Symbol is IMethodSymbol { ReturnsVoid: true };
        bool isReported = original.Parent.Parent is InvocationExpressionSyntax { Expression: IdentifierNameSyntax { Identifier.Text: "__host" } };
        return isVoid && isReported ? argument.WithExpression(ParseExpression($"__Value(() => {argument.Expression})")) : argument;
    }

    public override SyntaxNode VisitInvocationExpression(InvocationExpressionSyntax original)
    {
        var call = (InvocationExpressionSyntax)base.VisitInvocationExpression(original);
        return FitCall(call, call.ArgumentList, original.SpanStart);
    }

    public override SyntaxNode VisitObjectCreationExpression(ObjectCreationExpressionSyntax original)
    {
        var call = (ObjectCreationExpressionSyntax)base.VisitObjectCreationExpression(original);
        return call.ArgumentList == null ? call : FitCall(call, call.ArgumentList, original.SpanStart);
    }

    public override SyntaxNode VisitAssignmentExpression(AssignmentExpressionSyntax original)
    {
        var assignment = (AssignmentExpressionSyntax)base.VisitAssignmentExpression(original);
        ITypeSymbol wanted = model.GetTypeInfo(original.Left).Type;
        return wanted == null ? assignment : assignment.WithRight(Fit(assignment.Right, wanted, original.SpanStart));
    }

    // Takes the first overload that the arguments can be made to fit.
    ExpressionSyntax FitCall(ExpressionSyntax call, ArgumentListSyntax given, int place)
    {
        foreach (IMethodSymbol overload in Bind(call, place).CandidateSymbols.OfType<IMethodSymbol>())
        {
            IEnumerable<ArgumentSyntax> fitted = given.Arguments.Select((argument, i) =>
            {
                string label = argument.NameColon?.Name.Identifier.ValueText;
                IParameterSymbol parameter = overload.Parameters.FirstOrDefault(each => label == null ? each.Ordinal == i : each.Name == label);
                return parameter == null ? argument : argument.WithExpression(Fit(argument.Expression, parameter.Type, place));
            });
            ExpressionSyntax attempt = call.ReplaceNode(given, ArgumentList(SeparatedList(fitted)));
            if (Bind(attempt, place).Symbol != null) return attempt;
        }
        return call;
    }

    ExpressionSyntax Fit(ExpressionSyntax value, ITypeSymbol wanted, int place)
    {
        if (model.ClassifyConversion(place, value, wanted).IsImplicit) return value;
        if (wanted.OriginalDefinition.SpecialType == SpecialType.System_Nullable_T) wanted = ((INamedTypeSymbol)wanted).TypeArguments[0];
        string code = value switch
        {
            LiteralExpressionSyntax literal => FitLiteral(literal.Token, wanted),
            PrefixUnaryExpressionSyntax signed => $"{signed.OperatorToken}{Fit(signed.Operand, wanted, place)}",
            TupleExpressionSyntax tuple when wanted is INamedTypeSymbol { IsTupleType: true } parts && parts.TupleElements.Length == tuple.Arguments.Count =>
                $"({Commas(tuple.Arguments.Zip(parts.TupleElements, (part, field) => Fit(part.Expression, field.Type, place)))})",
            ObjectCreationExpressionSyntax { Initializer: { } items } made => FitCollection(made.Type, items, wanted, place),
            ArrayCreationExpressionSyntax { Initializer: { } items } made => FitCollection(made.Type, items, wanted, place),
            _ => null,
        };
        return code == null ? value : ParseExpression(code);
    }

    static string FitLiteral(SyntaxToken token, ITypeSymbol wanted) => (token.Value, wanted.SpecialType) switch
    {
        (string { Length: 1 } text, SpecialType.System_Char) => Literal(text[0]).Text,
        (double, SpecialType.System_Single) => token.Text.TrimEnd('d') + "f",
        (double, SpecialType.System_Decimal) => token.Text.TrimEnd('d') + "m",
        _ => null,
    };

    string FitCollection(TypeSyntax guessed, InitializerExpressionSyntax items, ITypeSymbol wanted, int place)
    {
        if (wanted is IArrayTypeSymbol { Rank: > 1 } table) return $"new {Name(table)} {FitRows(items, table.ElementType, table.Rank, place)}";
        string kind = (guessed as GenericNameSyntax)?.Identifier.Text;
        ITypeSymbol element = wanted.AllInterfaces.Prepend(wanted).OfType<INamedTypeSymbol>()
            .FirstOrDefault(each => each.OriginalDefinition.SpecialType == SpecialType.System_Collections_Generic_IEnumerable_T)?.TypeArguments[0];
        if (element == null) return null;
        if (kind == "Dictionary")
        {
            if (element is not INamedTypeSymbol { Name: "KeyValuePair", TypeArguments: var parts }) return null;
            IEnumerable<string> pairs = items.Expressions.OfType<InitializerExpressionSyntax>()
                .Select(pair => $"{{{Commas(pair.Expressions.Zip(parts, (part, type) => Fit(part, type, place)))}}}");
            return $"new {Concrete(wanted, "Dictionary", Commas(parts.Select(Name)))}() {{{Commas(pairs)}}}";
        }
        string elements = Commas(items.Expressions.Select(item => Fit(item, element, place)));
        // A collection expression cannot make a set's interface.
        return kind == "HashSet" && wanted.TypeKind == TypeKind.Interface ? $"new {Concrete(wanted, kind, Name(element))}() {{{elements}}}" : $"[{elements}]";
    }

    // The initializer of a rectangular array, such as int[,].
    string FitRows(ExpressionSyntax value, ITypeSymbol element, int rank, int place)
    {
        InitializerExpressionSyntax items = value.DescendantNodesAndSelf().OfType<InitializerExpressionSyntax>().FirstOrDefault();
        if (rank == 0 || items == null) return Fit(value, element, place).ToString();
        return $"{{{Commas(items.Expressions.Select(item => FitRows(item, element, rank - 1, place)))}}}";
    }

    static string Concrete(ITypeSymbol wanted, string usual, string parts) =>
        wanted.TypeKind == TypeKind.Interface ? $"global::System.Collections.Generic.{usual}<{parts}>" : Name(wanted);

    static string Name(ITypeSymbol type) => type.ToDisplayString(SymbolDisplayFormat.FullyQualifiedFormat);

    static string Commas(IEnumerable<object> parts) => string.Join(", ", parts);
}
