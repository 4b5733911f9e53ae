// Serves the command of tested-build.sh. It is started with the arguments that tested-csc.sh gives every
// compilation. Roslyn runs the framework's generators, and none of the code that it compiles.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;
using Microsoft.Win32.SafeHandles;

namespace TestedDriver;

static class Resident
{
    static void Main(string[] common)
    {
        Roslyn.Find();
        using FileStream answers = Open(3, FileAccess.Write), requests = Open(4, FileAccess.Read);
        answers.Write("ready\n"u8);
        var buffered = new BufferedStream(requests);
        for (List<string> words; (words = NextRequest(buffered)).Count > 0;)
        {
            answers.Write(Compile(common, words) ? "exit 0\n"u8 : "exit 1\n"u8);
        }
    }

    static FileStream Open(int descriptor, FileAccess access) => new(new SafeFileHandle(descriptor, true), access, 0);

    // The script's name is followed by DOTNET, HOW and CLASS.
    static bool Compile(string[] common, List<string> words)
    {
        int script = words.IndexOf("tested-build.sh");
        Environment.SetEnvironmentVariable("TESTED_CLASS", words[script + 3]);
        IEnumerable<string> own = words.Skip(script + 4).Where(word => !word.StartsWith("-framework:"));
        return new Driver(common.Concat(own).ToArray(), words[0]).Compile();
    }

    static List<string> NextRequest(Stream requests)
    {
        var words = new List<string>();
        for (string word; (word = NextWord(requests)) != "";) words.Add(word);
        return words;
    }

    static string NextWord(Stream requests)
    {
        var word = new List<byte>();
        for (int next; (next = requests.ReadByte()) > 0;) word.Add((byte)next);
        return Encoding.UTF8.GetString(word.ToArray());
    }
}
