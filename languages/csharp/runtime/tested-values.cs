// Values, exceptions and the results of checks, as the judge reads them.
using System;
using System.Collections;
using System.Globalization;
using System.Runtime.CompilerServices;
using System.Text;
using System.Text.Json;

namespace TestedHost;

static class Values
{
    const int MaxDepth = 120;

    public static string Encode(object value)
    {
        var json = new StringBuilder();
        Write(json, value, new object[MaxDepth], 0, null);
        return json.ToString();
    }

    // Writes a value, and then its objects with the fields that the request names.
    public static string EncodeWithObjects(object value, string request)
    {
        var json = new StringBuilder("[\"objects\",[");
        var objects = new ObjectTable(request);
        var ancestors = new object[MaxDepth];
        Write(json, value, ancestors, 0, objects);
        for (object owner = objects.Take(); owner != null; owner = objects.Take())
        {
            json.Append(",[\"fields\",[");
            string separator = "";
            if (CollectionType(owner) is string type)
            {
                WriteCollection(json.Append("[\"text\",\"\"],"), owner, type, ancestors, 0, objects);
                separator = ",";
            }
            foreach (string name in objects.Names)
            {
                if (!ObjectTable.TryRead(owner, name, out object held)) continue;
                Write(json.Append(separator).Append("[\"text\",").Append(Quote(name)).Append("],"), held, ancestors, 0, objects);
                separator = ",";
            }
            json.Append("],").Append(Quote(owner.GetType().Name.Split('`')[0])).Append(']');
        }
        return json.Append("]]").ToString();
    }

    static void Write(StringBuilder json, object value, object[] ancestors, int depth, ObjectTable objects)
    {
        string type = ScalarType(value);
        if (type != null)
        {
            json.Append("[\"").Append(type).Append("\",").Append(Quote(ScalarText(value))).Append(']');
            return;
        }
        type = CollectionType(value);
        if (objects != null && (type == null || type != "array" && value.GetType().Namespace?.Split('.')[0] != "System"))
        {
            json.Append("[\"reference\",\"").Append(objects.PlaceOf(value)).Append("\"]");
            return;
        }
        bool endless = depth == MaxDepth;
        for (int i = 0; i < depth; i++) endless |= ancestors[i] == value;
        if (type == null || endless)
        {
            json.Append("[\"unknown\",").Append(endless ? "\"...\",\"\"" : Describe(value)).Append(']');
            return;
        }
        WriteCollection(json, value, type, ancestors, depth, objects);
    }

    static void WriteCollection(StringBuilder json, object value, string type, object[] ancestors, int depth, ObjectTable objects)
    {
        ancestors[depth] = value;
        json.Append("[\"").Append(type).Append("\",[");
        string separator = "";
        foreach (object part in Parts(value, type))
        {
            Write(json.Append(separator), part, ancestors, depth + 1, objects);
            separator = ",";
        }
        json.Append("]]");
    }

    static string ScalarType(object value)
    {
        if (value == null) return "nothing";
        if (value is string) return "text";
        if (value is bool) return "boolean";
        if (value is char) return "char";
        if (value is int) return "int32";
        if (value is long) return "int64";
        if (value is double) return "double_precision";
        if (value is float) return "single_precision";
        if (value is sbyte) return "int8";
        if (value is byte) return "uint8";
        if (value is short) return "int16";
        if (value is ushort) return "uint16";
        if (value is uint) return "uint32";
        if (value is ulong) return "uint64";
        // By name, as loading its assembly takes time.
        return value is IFormattable && value.GetType().FullName == "System.Numerics.BigInteger" ? "bigint" : null;
    }

    static string ScalarText(object value)
    {
        if (value is bool truth) return truth ? "true" : "false";
        string text = Convert.ToString(value, CultureInfo.InvariantCulture);
        return value is double || value is float ? text.Replace("Infinity", "inf").Replace("NaN", "nan") : text;
    }

    static string CollectionType(object value)
    {
        if (value is Array) return "array";
        if (value is ITuple) return "tuple";
        if (value is IList) return "list";
        if (value is IDictionary) return "dictionary";
        foreach (Type implemented in value.GetType().GetInterfaces())
        {
            if (implemented.Name == "ISet`1" && implemented.Namespace == "System.Collections.Generic") return "set";
        }
        return null;
    }

    static IEnumerable Parts(object value, string type)
    {
        if (type != "tuple" && type != "dictionary") return (IEnumerable)value;
        var parts = new ArrayList();
        if (value is ITuple tuple)
        {
            for (int i = 0; i < tuple.Length; i++) parts.Add(tuple[i]);
            return parts;
        }
        for (IDictionaryEnumerator entries = ((IDictionary)value).GetEnumerator(); entries.MoveNext();)
        {
            parts.Add(entries.Key);
            parts.Add(entries.Value);
        }
        return parts;
    }

    static string Describe(object value)
    {
        string text;
        try
        {
            text = JsonSerializer.Serialize(value, value.GetType());
        }
        catch (Exception)
        {
            text = value.ToString();
        }
        return Quote(text) + "," + Quote(value.GetType().ToString());
    }

    public static string EncodeException(Exception error)
    {
        string bases = "";
        for (Type type = error.GetType().BaseType; type != typeof(object); type = type.BaseType)
        {
            bases += (bases == "" ? "" : ",") + Quote(type.Name);
        }
        return "\"type\":" + Quote(error.GetType().Name) + ",\"bases\":[" + bases + "],\"message\":" + Quote(error.Message) +
            ",\"trace\":" + Quote(error.StackTrace);
    }

    // The harness has its own copy of the result's class, so it is read by name.
    public static string EncodeResult(object result)
    {
        if (result == null) return "null";
        var json = new StringBuilder("{\"result\":").Append(ScalarText(Property(result, "Result")));
        foreach (string name in "ReadableExpected ReadableActual DslExpected DslActual".Split(' '))
        {
            json.Append(",\"").Append(char.ToLowerInvariant(name[0])).Append(name.Substring(1)).Append("\":").Append(Text(result, name));
        }
        json.Append(",\"messages\":[");
        string separator = "";
        foreach (object message in (IEnumerable)Property(result, "Messages"))
        {
            json.Append(separator).Append("{\"description\":").Append(Text(message, "Description"));
            json.Append(",\"format\":").Append(Text(message, "Format")).Append(",\"permission\":").Append(Text(message, "Permission")).Append('}');
            separator = ",";
        }
        return json.Append("]}").ToString();
    }

    static object Property(object owner, string name) => owner.GetType().GetProperty(name).GetValue(owner);

    static string Text(object owner, string name) => Quote((string)Property(owner, name));

    static string Quote(string text)
    {
        var json = new StringBuilder("\"");
        foreach (char c in text ?? "")
        {
            if (c < ' ' || c == '"' || c == '\\') json.Append("\\u").Append(((int)c).ToString("x4"));
            else json.Append(c);
        }
        return json.Append('"').ToString();
    }
}
