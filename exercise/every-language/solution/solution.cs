using System;
using System.Linq;

class Submission
{
    static char Turn(char c) => !char.IsAsciiLetter(c) ? c : (char)((c | 32) < 'n' ? c + 13 : c - 13);

    public static string Rot13(string text) => string.Concat(text.Select(Turn));

    public static void Main(string[] args) => Console.Write(Rot13(Console.In.ReadToEnd()));
}
