using System;
using System.IO;
using System.Runtime.Loader;

namespace TestedDriver;

static class Roslyn
{
    // A method that calls this may name none of the compiler's types, as those cannot be found until it has run.
    public static void Find()
    {
        AssemblyLoadContext.Default.Resolving += (context, name) =>
        {
            string path = Path.Combine(Environment.GetEnvironmentVariable("TESTED_ROSLYN"), name.Name + ".dll");
            return File.Exists(path) ? context.LoadFromAssemblyPath(path) : null;
        };
    }
}
