package tested;

import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What generated code needs where Java's own expressions fall short. No suite's name starts with a dollar. */
public final class Terms {
    /** Under the native conventions a function may change the collections that it gets. */
    private static final boolean MODIFIABLE = Boolean.getBoolean("tested.native");

    private Terms() {}

    /** An expression with a value. */
    public interface Valued {
        Object get() throws Throwable;
    }

    /** A call of a void method. */
    public interface Action {
        void run() throws Throwable;
    }

    /** Overloading makes the compiler decide whether an expression has a value. */
    public static Object $result(Valued expression) throws Throwable {
        return expression.get();
    }

    public static Object $result(Action expression) throws Throwable {
        expression.run();
        return null;
    }

    /** Only a call without a value gives a boolean, so that another does not compile. */
    public static boolean $isVoid(Action expression) {
        return true;
    }

    public static void $isVoid(Valued expression) {}

    /** As List.of, but it may hold null. */
    @SafeVarargs
    public static <T> List<T> $sequence(T... items) {
        List<T> list = new ArrayList<>(Arrays.asList(items));
        return MODIFIABLE ? list : Collections.unmodifiableList(list);
    }

    /** Marks a sequence that the suite calls a list, which never becomes an array. */
    public static <T> List<T> $list(List<T> items) {
        return items;
    }

    /** A lone array or null would be taken for the whole of the arguments. */
    public static <T> List<T> $single(T item) {
        return $sequence(item);
    }

    /** Reads a long list of numbers, which as code would not fit in a method. */
    public static List<Integer> $integers(String text) {
        List<Integer> items = new ArrayList<>();
        for (String item : text.split(" ")) {
            items.add(Integer.valueOf(item));
        }
        return MODIFIABLE ? items : Collections.unmodifiableList(items);
    }

    public static int[] $unboxed(List<Integer> items) {
        int[] array = new int[items.size()];
        for (int i = 0; i < array.length; i++) {
            array[i] = items.get(i);
        }
        return array;
    }

    public static <T> Set<T> $set(List<T> items) {
        Set<T> set = new LinkedHashSet<>(items);
        return MODIFIABLE ? set : Collections.unmodifiableSet(set);
    }

    @SafeVarargs
    public static <K, V> Map<K, V> $map(Map.Entry<? extends K, ? extends V>... entries) {
        Map<K, V> map = new LinkedHashMap<>();
        for (Map.Entry<? extends K, ? extends V> entry : entries) {
            map.put(entry.getKey(), entry.getValue());
        }
        return MODIFIABLE ? map : Collections.unmodifiableMap(map);
    }

    public static <K, V> Map.Entry<K, V> $entry(K key, V value) {
        return new AbstractMap.SimpleImmutableEntry<>(key, value);
    }
}
