// Serves the contexts of a compiled harness.
using System;
using System.IO;
using System.Reflection;
using System.Text;
using System.Threading.Tasks;
using Microsoft.Win32.SafeHandles;

namespace TestedHost;

static class Host
{
    // As in the template "contexts".
    const int ContextsPerClass = 50;
    const BindingFlags Static = BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic;

    static readonly FileStream reports = new FileStream(new SafeFileHandle(3, false), FileAccess.Write, 0);
    static readonly FileStream orders = new FileStream(new SafeFileHandle(4, false), FileAccess.Read, 0);
    static Assembly program;
    static Isolation isolation;
    static string submission;

    // The arguments are the harness's assembly and the name of the submission's class.
    static void Main(string[] args)
    {
        isolation = new Isolation(args[0]);
        submission = args[1];
        Report("\"ready\"");
        for (int index = NextOrder(); index >= 0; index = NextOrder())
        {
            program = isolation.Begin();
            MethodInfo context = program.GetType("__Tested.__Contexts" + (index / ContextsPerClass).ToString()).GetMethod("__" + index.ToString());
            try
            {
                ((Action<Action<string, object>>)context.CreateDelegate(typeof(Action<Action<string, object>>)))(Serve);
            }
            catch (Exception error)
            {
                // Only the suite's own code runs outside a testcase's handler.
                Console.Error.WriteLine("Unhandled exception. " + error.ToString());
            }
            // Returning lets the runtime join threads and run exit handlers.
            if (!isolation.End()) return;
            Report("\"end\",\"exit\":" + (Environment.ExitCode & 0xff).ToString());
        }
    }

    // All that generated code can ask for.
    static void Serve(string request, object subject)
    {
        if (request == "value") Report("\"value\",\"value\":" + Values.Encode(subject));
        else if (request.StartsWith("objects ", StringComparison.Ordinal)) Report("\"value\",\"value\":" + Values.EncodeWithObjects(subject, request["objects ".Length..]));
        else if (request == "exception") Report("\"exception\"," + Values.EncodeException((Exception)subject));
        else if (request == "main") RunMain((string[])subject);
        else if (request == "check return") Report("\"check\",\"channel\":\"return\",\"result\":" + Values.EncodeResult(subject));
        else if (request == "check exception") Report("\"check\",\"channel\":\"exception\",\"result\":" + Values.EncodeResult(subject));
        else
        {
            Report("\"next\"");
            NextOrder();
        }
    }

    static void Report(string fields)
    {
        byte[] line = Encoding.UTF8.GetBytes("{\"event\":" + fields + "}\n");
        reports.Write(line, 0, line.Length);
    }

    static int NextOrder()
    {
        int number = 0;
        for (int next = orders.ReadByte(); next != '\n'; next = orders.ReadByte())
        {
            if (next < 0) return -1;
            number = 10 * number + next - '0';
        }
        return number;
    }

    static void RunMain(string[] arguments)
    {
        isolation.SetCommandLine(arguments);
        try
        {
            CallMain(program.EntryPoint ?? FindMain(), arguments);
        }
        catch (Exception error) when (TellHandlers(error))
        {
        }
    }

    // The harness catches what leaves Main, so the runtime never calls the program's handlers. As a filter, this runs when those would.
    static bool TellHandlers(Exception error)
    {
        var handlers = (UnhandledExceptionEventHandler)typeof(AppContext).GetField("UnhandledException", Static)?.GetValue(null);
        handlers?.Invoke(AppDomain.CurrentDomain, new UnhandledExceptionEventArgs(error, true));
        return false;
    }

    static void CallMain(MethodInfo main, string[] arguments)
    {
        object[] given = main.GetParameters().Length == 0 ? null : new object[] { arguments };
        object result = main.Invoke(null, BindingFlags.DoNotWrapExceptions, null, given, null);
        if (result is Task task) task.GetAwaiter().GetResult();
        if (result is Task<int> finished) result = finished.Result;
        if (result is int code) Environment.ExitCode = code;
    }

    // Prefers the submission's class, and in a class the Main that takes arguments.
    static MethodInfo FindMain()
    {
        MethodInfo found = null;
        foreach (Type type in program.GetTypes())
        {
            if (type.ContainsGenericParameters) continue;
            MethodInfo main = type.GetMethod("Main", Static, new Type[] { typeof(string[]) }) ?? type.GetMethod("Main", Static, Type.EmptyTypes);
            if (main != null && (found == null || type.Name == submission)) found = main;
        }
        return found ?? throw new MissingMethodException("The program has no static method 'Main'.");
    }
}
