// The suite's operators, where C#'s own mean something else.
namespace __Tested;

// Inside the namespace, these go before the submission's own names.
using global::System;
using global::System.Collections;
using global::System.Collections.Generic;
using global::System.Linq;
using global::System.Numerics;
using global::System.Runtime.CompilerServices;

static class __Operators
{
    public static int Modulo(int a, int b) => a % b != 0 && a < 0 != b < 0 ? a % b + b : a % b;
    public static int FloorDivide(int a, int b) => a % b != 0 && a < 0 != b < 0 ? a / b - 1 : a / b;
    public static long Modulo(long a, long b) => a % b != 0 && a < 0 != b < 0 ? a % b + b : a % b;
    public static long FloorDivide(long a, long b) => a % b != 0 && a < 0 != b < 0 ? a / b - 1 : a / b;
    public static BigInteger Modulo(BigInteger a, BigInteger b) => a % b != 0 && a < 0 != b < 0 ? a % b + b : a % b;
    public static BigInteger FloorDivide(BigInteger a, BigInteger b) => a % b != 0 && a < 0 != b < 0 ? a / b - 1 : a / b;

    static bool IsNumber(object a) => a is sbyte or byte or short or ushort or int or uint or long or ulong or decimal or BigInteger or float or double;
    static double Real(object a) => a is BigInteger whole ? (double) whole : Convert.ToDouble(a);
    static bool IsSet(object a) => a != null && a.GetType().GetInterfaces().Any(type => type.Name is "ISet`1" or "IReadOnlySet`1");

    static object[] Items(object a) => a switch
    {
        string => null,
        IDictionary map => map.Keys.Cast<object>().Select(key => (object) (key, map[key])).ToArray(),
        IEnumerable all => all.Cast<object>().ToArray(),
        ITuple tuple => Enumerable.Range(0, tuple.Length).Select(i => tuple[i]).ToArray(),
        _ => null,
    };

    public static bool Unequal(object a, object b) => !Equal(a, b);

    public static bool Equal(object a, object b)
    {
        if (IsNumber(a) && IsNumber(b)) return Real(a) == Real(b) && (a is float or double or decimal || b is float or double or decimal || $"{a}" == $"{b}");
        if (a is string or char && b is string or char) return $"{a}" == $"{b}";
        object[] x = Items(a), y = Items(b);
        if (x == null || y == null) return Equals(a, b);
        bool isMap = a is IDictionary;
        if (x.Length != y.Length || isMap != b is IDictionary || IsSet(a) != IsSet(b)) return false;
        return isMap || IsSet(a) ? x.All(item => y.Any(other => Equal(item, other))) : x.Zip(y, Equal).All(same => same);
    }

    public static T Index<T>(IEnumerable<T> all, object key)
    {
        T[] items = all.ToArray();
        int index = (int) Real(key);
        return items[index < 0 ? index + items.Length : index];
    }

    public static string Index(string text, object key) => Index(text.EnumerateRunes().ToArray(), key).ToString();

    public static V Index<K, V>(IEnumerable<KeyValuePair<K, V>> map, object key)
    {
        foreach (var entry in map) if (Equal(entry.Key, key)) return entry.Value;
        throw new KeyNotFoundException($"There is no key {key}.");
    }

    public static dynamic Index(object all, object key) => all switch
    {
        string text => Index(text, key),
        IDictionary map => Index(map.Keys.Cast<object>().ToDictionary(each => each, each => map[each]), key),
        _ => Index(Items(all), key),
    };
}
