// The built-in functions of a suite. Overloads keep the type of the elements where the compiler knows it.
namespace __Tested;

// Inside the namespace, these go before the submission's own names.
using global::System;
using global::System.Collections;
using global::System.Collections.Generic;
using global::System.Linq;
using global::System.Reflection;

static class __Builtins
{
    const BindingFlags Members = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DoNotWrapExceptions;

    // What an iterator method returns stands for a generator, so it goes on where Next has left it.
    static readonly Dictionary<object, IEnumerator> started = new(ReferenceEqualityComparer.Instance);

    public static string Str(object value) => value == null ? "null" : value.ToString();

    public static int Len(object value) => value switch
    {
        string text => text.EnumerateRunes().Count(),
        ICollection all => all.Count,
        _ => Convert.ToInt32(Call(value, "get_Count", "get_Length", "get_Size", "Count", "Length", "Size")),
    };

    public static List<T> List<T>(IEnumerable<T> all) => Items(all).Cast<T>().ToList();
    public static List<K> List<K, V>(IEnumerable<KeyValuePair<K, V>> map) => map.Select(entry => entry.Key).ToList();
    public static List<object> List(string text) => text.EnumerateRunes().Select(rune => (object) rune.ToString()).ToList();
    public static List<object> List(object value) => Items(value);

    public static T Next<T>(IEnumerable<T> all) => (T) Next((object) all);

    public static object Next(object value)
    {
        if (value is not (IEnumerable or IEnumerator)) return Call(value, "Next");
        IEnumerator rest = started[value] = Enumerator(value);
        return rest.MoveNext() ? rest.Current : throw new InvalidOperationException("");
    }

    static List<object> Items(object value)
    {
        var items = new List<object>();
        for (IEnumerator rest = Enumerator(value); rest.MoveNext();) items.Add(rest.Current);
        return items;
    }

    static IEnumerator Enumerator(object value) => value switch
    {
        not null when started.TryGetValue(value, out IEnumerator rest) => rest,
        IEnumerable all => all.GetEnumerator(),
        IEnumerator rest => rest,
        _ => (IEnumerator) Call(value, "GetEnumerator"),
    };

    // Calls the first of some methods that an object has.
    static object Call(object owner, params string[] names)
    {
        MethodInfo method = names.Select(name => owner?.GetType().GetMethod(name, Members, Type.EmptyTypes)).FirstOrDefault(found => found != null);
        if (method == null) throw new NotSupportedException($"{owner?.GetType().Name ?? "null"} has no {names[0].Replace("get_", "")}.");
        return method.Invoke(owner, Members, null, null, null);
    }
}
