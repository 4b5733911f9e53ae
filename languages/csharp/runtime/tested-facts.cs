// Reports the functions, calls, loops and imports of some files. The semantic model says where each call goes.
// Its arguments are csc's options, "--", the runtime's folder, and the student's files.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace TestedDriver;

static class StartFacts
{
    static void Main(string[] args)
    {
        Roslyn.Find();
        int split = Array.IndexOf(args, "--");
        Facts.Print(args[..split], args[split + 1], args[(split + 2)..]);
    }
}

sealed class Facts(SemanticModel model, Callees callees, StringBuilder output)
{
    public static void Print(string[] options, string runtime, string[] names)
    {
        CSharpCommandLineArguments arguments = CSharpCommandLineParser.Default.Parse(options, Environment.CurrentDirectory, null);
        SyntaxTree Parse(string path) => CSharpSyntaxTree.ParseText(File.ReadAllText(path), arguments.ParseOptions, path);
        string given = Path.Combine(runtime, "given");
        string[] others = Directory.Exists(given) ? Directory.GetFiles(given, "*.cs", SearchOption.AllDirectories) : [];
        List<SyntaxTree> own = names.Select(name => Parse(name["./".Length..])).ToList();
        Compilation compilation = CSharpCompilation.Create(
            "submission",
            own.Concat(others.Append(Path.Combine(runtime, "tested-usings.cs")).Select(Parse)),
            arguments.MetadataReferences.Select(file => MetadataReference.CreateFromFile(Path.Combine(arguments.ReferencePaths[0], file.Reference))),
            arguments.CompilationOptions);
        List<SemanticModel> models = own.Select(file => compilation.GetSemanticModel(file)).ToList();
        var callees = new Callees(models);
        var output = new StringBuilder();
        foreach (SemanticModel model in models) new Facts(model, callees, output).Walk();
        using Stream stream = Console.OpenStandardOutput();
        stream.Write(Encoding.ASCII.GetBytes(output.ToString()));
    }

    static string Quote(string text) => '"' + string.Concat(text.Select(c => c is < ' ' or > '~' or '"' or '\\' ? $"\\u{(int)c:x4}" : c.ToString())) + '"';

    static string List(string key, IEnumerable<string> texts) => $",\"{key}\":[{string.Join(",", texts.Select(Quote))}]";

    void Report(string fact, SyntaxNode at, string owner, string more = "")
    {
        SyntaxToken word = at switch
        {
            MethodDeclarationSyntax method => method.Identifier,
            ConstructorDeclarationSyntax constructor => constructor.Identifier,
            _ => at.GetFirstToken(),
        };
        int line = word.GetLocation().GetLineSpan().StartLinePosition.Line + 1;
        output.Append($"{{\"fact\":\"{fact}\",\"file\":{Quote(at.SyntaxTree.FilePath)},\"line\":{line},\"in\":\"{owner}\"{more}}}\n");
    }

    // It keeps a stack of its own, since a long sum is a deep tree.
    void Walk()
    {
        var todo = new Stack<(SyntaxNode, string)>([(model.SyntaxTree.GetRoot(), "")]);
        while (todo.Count > 0)
        {
            (SyntaxNode node, string owner) = todo.Pop();
            if (node is AttributeListSyntax or InvocationExpressionSyntax { Expression: IdentifierNameSyntax { Identifier.Text: "nameof" } }) continue;
            if (callees.Declared.TryGetValue(node, out Function function))
            {
                Report("function", node, "", $",\"id\":\"{function.Id}\"" + List("names", [function.Name]));
                // A lambda counts as called where it stands, with a name or without.
                if (node is AnonymousFunctionExpressionSyntax) Report("call", node, owner, List("to", [function.Id]));
                owner = function.Id;
            }
            Examine(node, owner);
            foreach (SyntaxNode child in node.ChildNodes().Reverse()) todo.Push((child, owner));
        }
    }

    void Examine(SyntaxNode node, string owner)
    {
        switch (node)
        {
            case ForStatementSyntax or CommonForEachStatementSyntax or WhileStatementSyntax or DoStatementSyntax:
                Report("loop", node, owner);
                break;
            case FromClauseSyntax:
                Report("loop", node, owner);
                Report("import", node, owner, List("names", ["System.Linq"]));
                break;
            case UsingDirectiveSyntax { Name: NameSyntax name }:
                Report("import", node, owner, List("names", [name.ToString().Replace("global::", "")]));
                break;
            case IdentifierNameSyntax { IsVar: true }:
                break;
            case SimpleNameSyntax or BaseObjectCreationExpressionSyntax or ConstructorInitializerSyntax or ElementAccessExpressionSyntax or ElementBindingExpressionSyntax
                or BinaryExpressionSyntax or PrefixUnaryExpressionSyntax or PostfixUnaryExpressionSyntax or AssignmentExpressionSyntax or CastExpressionSyntax:
                SymbolInfo meaning = model.GetSymbolInfo(node);
                ISymbol symbol = meaning.Symbol ?? meaning.CandidateSymbols.FirstOrDefault();
                if (node is SimpleNameSyntax or ImplicitObjectCreationExpressionSyntax) ReportUse(node, symbol, owner);
                if (callees.CallAt(model, node, symbol) is Call call)
                {
                    bool unsure = call.Unsure || meaning.CandidateSymbols.Length > 1 && call.To.Count > 0;
                    Report("call", node, owner, List("names", call.Names) + List("to", call.To) + (unsure ? ",\"unsure\":true" : ""));
                }
                break;
        }
    }

    // Several namespaces need no `using`. So to name a library's type, or to use one of its static members, is to import it.
    void ReportUse(SyntaxNode node, ISymbol symbol, string owner)
    {
        INamedTypeSymbol type = symbol switch
        {
            INamedTypeSymbol named => named,
            IMethodSymbol { MethodKind: MethodKind.ReducedExtension or MethodKind.Constructor } or { IsStatic: true } => symbol.ContainingType,
            _ => null,
        };
        if (type is null or IErrorTypeSymbol || callees.IsOwn(type)) return;
        Report("import", node, owner, List("names", [Callees.FullName(type), type.Name]));
    }
}
