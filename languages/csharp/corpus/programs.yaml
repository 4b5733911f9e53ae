- name: word frequencies
  source: |
    var counts = new SortedDictionary<string, int>();
    while (Console.ReadLine() is string line)
        foreach (var word in line.Split(' ', StringSplitOptions.RemoveEmptyEntries))
            counts[word] = counts.GetValueOrDefault(word) + 1;
    foreach (var (word, count) in counts.OrderByDescending(pair => pair.Value))
        Console.WriteLine($"{word,-6}{count,3} {100.0 * count / counts.Values.Sum():F1}%");
  runs: [{stdin: "to be or\nnot to bé\n"}, {}]
- name: editor's template with a counter
  source: |
    using System;

    namespace Week2.Tickets
    {
        internal class Program
        {
            static int next = 1;

            static int Main(string[] args)
            {
                foreach (string name in Environment.GetCommandLineArgs()[1..]) Console.WriteLine($"{next++}: {name}");
                if (args.Length == 0) Console.Error.WriteLine("usage: tickets NAME...");
                return args.Length == 0 ? 2 : 0;
            }
        }
    }
  runs: [{arguments: [Ada, Alan T]}, {}]
- name: keeps a file beside itself
  source: |
    string path = Path.Combine(AppDomain.CurrentDomain.BaseDirectory, "scores.txt");
    File.WriteAllLines(path, File.ReadLines("given.txt").Append(Console.ReadLine()!));
    Console.WriteLine(File.ReadLines(path).Select(int.Parse).Average());
  files: {given.txt: "4\n8\n"}
  runs: [{stdin: "9\n"}]
- name: handles what nothing caught
  source: |
    AppDomain.CurrentDomain.UnhandledException += (_, e) =>
    {
        Console.WriteLine("Sorry: " + e.ExceptionObject.GetType().Name);
        Environment.Exit(1);
    };
    Console.WriteLine(100 / int.Parse(Console.ReadLine()!));
  runs: [{stdin: "0\n"}, {stdin: "7\n"}]
- name: tasks and a thread
  source: |
    class Sums
    {
        static async Task Main()
        {
            int[] sums = await Task.WhenAll(Enumerable.Range(1, 3).Select(n => Task.Run(() => Enumerable.Range(0, n * 10).Sum())));
            new Thread(() => { Thread.Sleep(20); Console.WriteLine(string.Join(", ", sums)); }).Start();
        }
    }
  runs: [{}]
- name: generated regular expression
  source: |
    using System.Text.RegularExpressions;

    partial class Program
    {
        [GeneratedRegex(@"\d+")]
        private static partial Regex Number();

        static void Main() => Console.WriteLine(Number().Matches(Console.In.ReadToEnd()).Sum(match => int.Parse(match.Value)));
    }
  runs: [{stdin: "3 apples\n14 pears"}]
- name: reads past the array
  source: |
    int[] marks = Console.ReadLine()!.Split().Select(int.Parse).ToArray();
    for (int i = 0; i <= marks.Length; i++) Console.WriteLine(marks[i]);
  right: |
    foreach (string mark in Console.ReadLine()!.Split()) Console.WriteLine(mark);
  runs: [{stdin: "3 4\n"}]
