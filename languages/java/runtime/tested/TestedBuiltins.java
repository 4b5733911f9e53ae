package tested;

import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.stream.BaseStream;

/** The built-in functions of a suite. Overloads keep the type of the elements where the compiler knows it. */
public final class TestedBuiltins {
    /** A stream gives its iterator only once. */
    private static final Map<Object, Iterator<?>> STARTED = new WeakHashMap<>();

    private TestedBuiltins() {}

    public static String str(Object value) {
        return String.valueOf(value);
    }

    public static int len(Object value) {
        if (value instanceof Collection<?> all) return all.size();
        if (value instanceof Map<?, ?> map) return map.size();
        if (value instanceof CharSequence text) return Character.codePointCount(text, 0, text.length());
        if (value != null && value.getClass().isArray()) return Array.getLength(value);
        return ((Number) call(value, "size", "length")).intValue();
    }

    @SuppressWarnings("unchecked")
    public static <T> List<T> list(Iterable<T> all) {
        return (List<T>) list((Object) all);
    }

    public static List<Object> list(Object value) {
        List<Object> items = new ArrayList<>();
        if (value != null && value.getClass().isArray()) {
            for (int i = 0; i < Array.getLength(value); i++) items.add(Array.get(value, i));
            return items;
        }
        for (Iterator<?> rest = iterator(value); rest.hasNext();) items.add(rest.next());
        return items;
    }

    public static <T> T next(Iterator<T> iterator) {
        return iterator.next();
    }

    public static Object next(Object value) {
        return value instanceof Iterator || value instanceof BaseStream ? iterator(value).next() : call(value, "next");
    }

    private static Iterator<?> iterator(Object value) {
        if (value instanceof Iterable<?> all) return all.iterator();
        if (value instanceof Iterator<?> rest) return rest;
        if (value instanceof Map<?, ?> map) return map.keySet().iterator();
        if (value instanceof CharSequence text) return text.codePoints().mapToObj(Character::toString).iterator();
        if (value instanceof BaseStream<?, ?> stream) return STARTED.computeIfAbsent(stream, unused -> stream.iterator());
        return (Iterator<?>) call(value, "iterator");
    }

    /** Calls the first of some methods that an object has. */
    private static Object call(Object owner, String... names) {
        for (String name : names) {
            for (Class<?> type = owner == null ? null : owner.getClass(); type != null; type = type.getSuperclass()) {
                try {
                    Method method = type.getDeclaredMethod(name);
                    if (method.trySetAccessible()) return method.invoke(owner);
                } catch (InvocationTargetException e) {
                    throw Harness.<RuntimeException>rethrow(e.getCause());
                } catch (NoSuchMethodException | IllegalAccessException e) {
                    // A base class may have it.
                }
            }
        }
        String type = owner == null ? "null" : owner.getClass().getSimpleName();
        throw new UnsupportedOperationException(String.format("%s has no method %s()", type, String.join("() or ", names)));
    }
}
