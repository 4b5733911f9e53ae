// The solution to the conformance suite; see docs/pack-kit.md.
using System.Numerics;

class Tally(int total)
{
    public int Total = total;

    public int Add(int amount) => Total += amount;
}

class Submission
{
    public const string GREETING = "hello";
    static int count;

    public static int EchoInteger(int value) => value;
    public static sbyte EchoInt8(sbyte value) => value;
    public static byte EchoUint8(byte value) => value;
    public static short EchoInt16(short value) => value;
    public static ushort EchoUint16(ushort value) => value;
    public static int EchoInt32(int value) => value;
    public static uint EchoUint32(uint value) => value;
    public static long EchoInt64(long value) => value;
    public static ulong EchoUint64(ulong value) => value;
    public static BigInteger EchoBigint(BigInteger value) => value;
    public static double EchoReal(double value) => value;
    public static float EchoSinglePrecision(float value) => value;
    public static double EchoDoublePrecision(double value) => value;
    public static string EchoText(string value) => value;
    public static string EchoString(string value) => value;
    public static char EchoChar(char value) => value;
    public static bool EchoBoolean(bool value) => value;
    public static object? EchoNothing(object? value) => value;
    public static object? EchoNull(object? value) => value;
    public static object? EchoUndefined(object? value) => value;
    public static List<int> EchoSequence(List<int> value) => value;
    public static List<int> EchoList(List<int> value) => value;
    public static int[] EchoArray(int[] value) => value;
    public static (int, int) EchoTuple((int, int) value) => value;
    public static HashSet<int> EchoSet(HashSet<int> value) => value;
    public static Dictionary<string, int> EchoMap(Dictionary<string, int> value) => value;
    public static Dictionary<string, int> EchoDictionary(Dictionary<string, int> value) => value;
    public static Dictionary<string, int> EchoObject(Dictionary<string, int> value) => value;
    public static List<List<int>> EchoNested(List<List<int>> value) => value;
    public static Dictionary<string, List<double>> EchoTable(Dictionary<string, List<double>> value) => value;
    public static object EchoAny(object value) => value;
    public static List<object> EchoMixed(List<object> value) => value;

    public static string JoinTexts(string left, string right) => left + right;
    public static int Difference(int left, int right) => left - right;
    public static string Greet(string name = "world") => $"hello {name}";
    public static void WriteText(string text) => Console.WriteLine(text);
    public static void WriteError(string text) => Console.Error.WriteLine(text);
    public static void WriteCount() => Console.WriteLine(++count);
    public static void WriteFileLine(string path) => WriteText(File.ReadLines(path).First());
    public static void CopyLine() => Console.WriteLine(Console.ReadLine());
    public static void RaiseError(string message) => throw new InvalidOperationException(message);

    public static void AskLine(string prompt)
    {
        Console.Write(prompt);
        CopyLine();
    }

    public static void ExitNow()
    {
        WriteText("leaving");
        Environment.Exit(3);
    }

    static void Main(string[] args)
    {
        string? mode = args.FirstOrDefault();
        if (mode == "list") args.Skip(1).ToList().ForEach(WriteText);
        if (mode == "copy") Console.Write(Console.In.ReadToEnd());
        if (mode == "count") WriteCount();
        if (mode == "exit") ExitNow();
    }
}
