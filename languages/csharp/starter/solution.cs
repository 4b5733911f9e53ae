class Submission
{
    public static string Greet(string name)
    {
        return $"Hello, {name}!";
    }
}
