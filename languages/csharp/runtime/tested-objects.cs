using System;
using System.Collections.Generic;
using System.Reflection;

namespace TestedHost;

// Numbers the objects in a value, so that each is reported once, and reads their fields.
sealed class ObjectTable
{
    const BindingFlags Declared = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

    public readonly string[] Names;
    readonly int mostDepth;
    readonly List<(object Owner, int Depth)> objects = new();
    readonly Dictionary<object, int> places = new(ReferenceEqualityComparer.Instance);
    int taken;

    // The request holds a depth and the names of fields.
    public ObjectTable(string request)
    {
        string[] words = request.Split(' ');
        mostDepth = int.Parse(words[0]);
        Names = words[1..];
    }

    public int PlaceOf(object owner)
    {
        if (places.TryAdd(owner, objects.Count)) objects.Add((owner, taken == 0 ? 1 : objects[taken - 1].Depth + 1));
        return places[owner];
    }

    // Gives the next object to report, or null.
    public object Take() => taken < objects.Count && objects[taken].Depth <= mostDepth ? objects[taken++].Owner : null;

    // Reads a property or a field of any visibility.
    public static bool TryRead(object owner, string name, out object value)
    {
        for (Type type = owner.GetType(); type != null; type = type.BaseType)
        {
            foreach (PropertyInfo property in type.GetProperties(Declared))
            {
                if (Bare(property.Name) != Bare(name) || !property.CanRead || property.GetIndexParameters().Length > 0) continue;
                try
                {
                    value = property.GetValue(owner);
                }
                catch (TargetInvocationException error)
                {
                    // The suite may not ask this object for this property at all.
                    value = error.InnerException;
                }
                return true;
            }
            foreach (FieldInfo field in type.GetFields(Declared))
            {
                // The compiler keeps a primary constructor's parameter in a field named <parameter>P.
                if (Bare(field.Name) != Bare(name) && Bare(field.Name) != $"<{Bare(name)}>p") continue;
                value = field.GetValue(owner);
                return true;
            }
        }
        value = null;
        return false;
    }

    static string Bare(string name) => name.Replace("_", "").ToLowerInvariant();
}
