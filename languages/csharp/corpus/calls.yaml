- name: parameters of many types
  source: |
    class Submission
    {
        public static double Mean(double[] values) => values.Average();
        public static int Trace(int[][] grid) => grid.Select((row, i) => row[i]).Sum();
        public static int Count(string text, char letter) => text.Count(c => c == letter);
        public static string Price(decimal net, float rate) => $"{net * (decimal)(1 + rate):F2}";
        public static long Stock(IDictionary<char, long> shelves, ISet<long> skip) => shelves.Values.Where(n => !skip.Contains(n)).Sum();
    }
  calls:
    - expression: mean([1, 2])
    - expression: trace([[1, 2], [3, 4]])
    - expression: count("banana", "a")
    - expression: price(-9.5, 0.5)
    - expression: 'stock({"a": 2, "b": 5}, {5})'
  driver: |
    class Driver
    {
        static void Main()
        {
            Console.WriteLine($"{Submission.Mean([1, 2])}\n---\n{Submission.Trace([[1, 2], [3, 4]])}\n---");
            Console.WriteLine($"{Submission.Count("banana", 'a')}\n---\n\"{Submission.Price(-9.5m, 0.5f)}\"\n---");
            Console.WriteLine($"{Submission.Stock(new Dictionary<char, long> { ['a'] = 2, ['b'] = 5 }, new HashSet<long> { 5 })}\n---");
        }
    }
- name: own class with a library's name
  source: |
    namespace Games.Dice;

    public class Random(int seed)
    {
        public int Next(int limit) => (seed = (seed * 5 + 3) % 16) % limit;
    }
  calls:
    - statement: die = Random(2)
    - expression: die.next(100)
    - expression: die.next(100)
  driver: |
    class Driver
    {
        static void Main()
        {
            var die = new Random(2);
            Console.WriteLine($"---\n{die.Next(100)}\n---\n{die.Next(100)}\n---");
        }
    }
- name: functions in a class of another name
  source: |
    using Geometry;

    public static class Distances
    {
        static int asked;
        public static int Manhattan(Point point) => Math.Abs(point.X) + Math.Abs(point.Y) + 0 * asked++;
        public static void Report() => Console.WriteLine($"asked {asked} times");
    }
  files:
    Geometry/Point.cs: |
      namespace Geometry;
      public record Point(int X, int Y);
  calls:
    - expression: manhattan(Point(3, -4))
    - statement: report()
  driver: |
    class Driver
    {
        static void Main()
        {
            Console.WriteLine($"{Distances.Manhattan(new Point(3, -4))}\n---");
            Distances.Report();
            Console.WriteLine("---");
        }
    }
- name: divides whole numbers
  source: |
    class Submission { public static double Half(int n) => n / 2; }
  right: |
    class Submission { public static double Half(int n) => n / 2.0; }
  calls:
    - expression: half(5)
  driver: |
    class Driver { static void Main() => Console.WriteLine($"{Submission.Half(5):F1}\n---"); }
- name: rectangular arrays
  source: |
    class Submission
    {
        public static double Corner(double[,] table) => table[table.GetLength(0) - 1, table.GetLength(1) - 1];
        public static int Count(char[,] board, char mark) => board.Cast<char>().Count(cell => cell == mark);
    }
  calls:
    - expression: corner([[1, 2, 3], [4, 5, 6.5]])
    - expression: count([["x", "o"], ["o", "o"]], "o")
    - expression: count([], "o")
  driver: |
    class Driver
    {
        static void Main()
        {
            Console.WriteLine($"{Submission.Corner(new[,] { { 1, 2, 3 }, { 4, 5, 6.5 } })}\n---");
            Console.WriteLine($"{Submission.Count(new[,] { { 'x', 'o' }, { 'o', 'o' } }, 'o')}\n---\n{Submission.Count(new char[0, 0], 'o')}\n---");
        }
    }
