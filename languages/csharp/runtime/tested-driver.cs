// Compiles a harness as csc would, from the same arguments. It also asks the
// compiler what the submission declares, and fits the tests to that.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Diagnostics;
using Microsoft.CodeAnalysis.Text;

namespace TestedDriver;

static class Start
{
    static int Main(string[] args)
    {
        Roslyn.Find();
        return new Driver(args, Environment.CurrentDirectory).Compile() ? 0 : 1;
    }
}

// The first source file is the submission, and the last one holds the tests.
sealed class Driver
{
    const string SeveralMains = "CS0017";
    static readonly string[] UnknownName = { "CS0103", "CS0246" };
    // The framework's assemblies, by path. A process that compiles again need not read them again.
    static readonly Dictionary<string, MetadataReference> Assemblies = new();

    readonly CSharpCommandLineArguments arguments;
    readonly List<SyntaxTree> sources = new();
    SyntaxTree tests;
    Compilation compilation;
    List<Diagnostic> errors;

    // The files are in the current directory, and the program's stack traces place them in folder.
    public Driver(string[] args, string folder)
    {
        arguments = CSharpCommandLineParser.Default.Parse(args, folder, null);
        foreach (CommandLineSourceFile file in arguments.SourceFiles)
        {
            using FileStream stream = File.OpenRead(Path.GetRelativePath(folder, file.Path));
            sources.Add(CSharpSyntaxTree.ParseText(SourceText.From(stream, arguments.Encoding), arguments.ParseOptions, file.Path));
        }
        tests = sources[^1];
        var references = new List<MetadataReference>();
        foreach (CommandLineReference reference in arguments.MetadataReferences)
        {
            string path = Path.Combine(arguments.ReferencePaths[0], reference.Reference);
            if (!Assemblies.ContainsKey(path)) Assemblies[path] = MetadataReference.CreateFromFile(path);
            references.Add(Assemblies[path]);
        }
        compilation = CSharpCompilation.Create(arguments.CompilationName, sources, references, arguments.CompilationOptions);
    }

    public bool Compile()
    {
        if (Accepts(compilation.GetParseDiagnostics()))
        {
            Import(sources.Take(1), first: true);
            if (Emit() || Mend() && Emit()) return true;
        }
        Print(errors);
        return false;
    }

    bool Accepts(IEnumerable<Diagnostic> diagnostics)
    {
        errors = diagnostics.Where(found => found.Severity == DiagnosticSeverity.Error).ToList();
        return errors.Count == 0;
    }

    bool Emit()
    {
        if (!Accepts(compilation.GetDeclarationDiagnostics())) return false;
        using FileStream program = File.Create(arguments.OutputFileName), lines = File.Create(Path.ChangeExtension(arguments.OutputFileName, "pdb"));
        IEnumerable<Diagnostic> diagnostics = compilation.Emit(program, lines, options: arguments.EmitOptions).Diagnostics;
        if (!Accepts(diagnostics)) return false;
        Print(diagnostics.Where(found => found.Severity == DiagnosticSeverity.Warning));
        return true;
    }

    void Print(IEnumerable<Diagnostic> diagnostics)
    {
        using Stream output = Console.OpenStandardOutput();
        foreach (Diagnostic diagnostic in diagnostics)
        {
            output.Write(Encoding.UTF8.GetBytes(diagnostic.ToString().Replace(arguments.BaseDirectory + "/", "") + "\n"));
        }
    }

    // Returns whether it changed anything.
    bool Mend()
    {
        Compilation before = compilation;
        if (sources.Any(AwaitsGenerator)) Generate();
        if (errors.Any(error => error.Id == SeveralMains))
        {
            // The host then chooses.
            compilation = compilation.WithOptions(compilation.Options.WithOutputKind(OutputKind.DynamicallyLinkedLibrary));
        }
        if (errors.Any(error => error.Location.SourceTree == tests && UnknownName.Contains(error.Id))) Import(sources.Skip(1).SkipLast(1), first: false);
        if (compilation != before) Accepts(compilation.GetDiagnostics());
        var faults = errors.Where(error => error.Location.SourceTree == tests).Select(error => error.Location.SourceSpan).ToList();
        if (faults.Count > 0)
        {
            var fitter = new Fitter(compilation.GetSemanticModel(tests), faults, Environment.GetEnvironmentVariable("TESTED_CLASS"));
            ReplaceTests(fitter.Visit(tests.GetRoot()));
        }
        return compilation != before;
    }

    // Lets the tests see the namespaces that some files declare: before all other names, or after the global ones.
    void Import(IEnumerable<SyntaxTree> files, bool first)
    {
        var directives = new StringBuilder();
        foreach (SyntaxTree file in files)
        {
            foreach (SyntaxNode node in file.GetRoot().DescendantNodes(parent => parent is CompilationUnitSyntax or BaseNamespaceDeclarationSyntax))
            {
                if (node is not BaseNamespaceDeclarationSyntax) continue;
                directives.Append("using global::" + compilation.GetSemanticModel(file).GetDeclaredSymbol(node).ToDisplayString() + ";\n");
            }
        }
        if (directives.Length == 0) return;
        UsingDirectiveSyntax[] usings = SyntaxFactory.ParseCompilationUnit(directives.ToString()).Usings.ToArray();
        var root = (CompilationUnitSyntax)tests.GetRoot();
        var ours = (BaseNamespaceDeclarationSyntax)root.Members[0];
        ReplaceTests(first ? root.ReplaceNode(ours, ours.AddUsings(usings)) : root.AddUsings(usings));
    }

    void ReplaceTests(SyntaxNode root)
    {
        if (root == tests.GetRoot()) return;
        SyntaxTree changed = CSharpSyntaxTree.ParseText(root.ToFullString(), arguments.ParseOptions, tests.FilePath, Encoding.UTF8);
        compilation = compilation.ReplaceSyntaxTree(tests, changed);
        tests = changed;
    }

    // Loading a generator is slow, and each only completes what is partial and has an attribute.
    static bool AwaitsGenerator(SyntaxTree file) => file.GetRoot().DescendantNodes().OfType<MemberDeclarationSyntax>()
        .Any(member => member.AttributeLists.Count > 0 && member.Modifiers.Any(SyntaxKind.PartialKeyword));

    void Generate()
    {
        IEnumerable<ISourceGenerator> generators = arguments.AnalyzerReferences
            .SelectMany(file => new AnalyzerFileReference(Path.GetFullPath(file.FilePath), new Loader()).GetGenerators(LanguageNames.CSharp));
        CSharpGeneratorDriver.Create(generators, parseOptions: arguments.ParseOptions).RunGeneratorsAndUpdateCompilation(compilation, out compilation, out _);
    }

    sealed class Loader : IAnalyzerAssemblyLoader
    {
        public void AddDependencyLocation(string path) { }

        public Assembly LoadFromPath(string path) => Assembly.LoadFrom(path);
    }
}
