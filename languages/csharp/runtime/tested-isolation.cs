// Gives each context the fresh state of a new process, within this one: it
// undoes what can be undone, and says when something cannot.
using System;
using System.Globalization;
using System.IO;
using System.Reflection;
using System.Runtime.Loader;
using System.Text;
using System.Threading;

namespace TestedHost;

sealed class Isolation
{
    // Earlier copies of the program stay in memory, with all that their static fields hold.
    const int MostCopies = 250;
    const long MostHeap = 32 << 20;

    // What a program does with these cannot be seen or undone from here.
    const string Untraceable = "ThreadStart TaskCreationOptions AppDomain AppContext SetEnvironmentVariable " +
        "PosixSignalRegistration ModuleInitializerAttribute Finalize System.Diagnostics.Process get_Listeners";

    readonly string path, directory = Environment.CurrentDirectory;
    readonly bool untraceable, concurrent, setsEncoding, setsCulture, readsCommandLine, hasStaticState;
    readonly Encoding utf8 = new UTF8Encoding(false);
    readonly Stream input = Console.OpenStandardInput(), output = Console.OpenStandardOutput(), errors = Console.OpenStandardError();
    Assembly unused, program;
    int copies;

    public Isolation(string path)
    {
        this.path = path;
        // An assembly lists the names of all that it uses, each ended by a zero.
        string names = Encoding.Latin1.GetString(File.ReadAllBytes(path));
        foreach (string name in Untraceable.Split(' ')) untraceable |= names.Contains(name + "\0");
        concurrent = names.Contains("System.Threading") || names.Contains("System.Timers");
        setsEncoding = names.Contains("putEncoding\0");
        setsCulture = names.Contains("Culture\0");
        readsCommandLine = names.Contains("CommandLine");
        // The program's own folder cannot be written to, and students keep their files there.
        AppContext.SetData("APP_CONTEXT_BASE_DIRECTORY", directory + "/");
        unused = Load();
        foreach (Type type in unused.GetTypes()) hasStaticState |= HasStaticState(type);
    }

    Assembly Load() => new AssemblyLoadContext((copies++).ToString()).LoadFromAssemblyPath(path);

    static bool HasStaticState(Type type)
    {
        // The compiler's own classes only cache delegates and constants.
        if (type.Name[0] == '<' || type.IsEnum) return false;
        foreach (FieldInfo field in type.GetFields(BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic))
        {
            if (!field.IsLiteral) return true;
        }
        return type.TypeInitializer != null;
    }

    // Returns the program, as if it had just been started.
    public Assembly Begin()
    {
        if (setsEncoding) Console.InputEncoding = Console.OutputEncoding = utf8;
        if (setsCulture)
        {
            CultureInfo.DefaultThreadCurrentCulture = CultureInfo.DefaultThreadCurrentUICulture = null;
            CultureInfo.CurrentCulture = CultureInfo.CurrentUICulture = CultureInfo.InvariantCulture;
        }
        Console.SetIn(new StreamReader(input, utf8, false, 4096, true));
        Console.SetOut(Writer(output));
        Console.SetError(Writer(errors));
        Environment.ExitCode = 0;
        SetCommandLine(new string[0]);
        program = unused ?? (hasStaticState ? Load() : program);
        unused = null;
        return program;
    }

    public void SetCommandLine(string[] arguments)
    {
        if (!readsCommandLine) return;
        string[] words = new string[1 + arguments.Length];
        words[0] = Path.Combine(directory, Path.GetFileName(path));
        arguments.CopyTo(words, 1);
        // The runtime has no public way to set it.
        typeof(Environment).GetField("s_commandLineArgs", BindingFlags.Static | BindingFlags.NonPublic)?.SetValue(null, words);
    }

    StreamWriter Writer(Stream stream) => new StreamWriter(stream, utf8, 4096, true) { AutoFlush = true };

    // Returns false if only a new process will do.
    public bool End() =>
        !untraceable && !(concurrent && IsBusy()) && copies < MostCopies &&
        GC.GetTotalMemory(false) < MostHeap && Environment.CurrentDirectory == directory;

    static bool IsBusy()
    {
        long waiting = Timer.ActiveCount + ThreadPool.PendingWorkItemCount;
        ThreadPool.GetMaxThreads(out int most, out _);
        ThreadPool.GetAvailableThreads(out int idle, out _);
        return waiting + Timer.ActiveCount > 0 || idle < most;
    }
}
