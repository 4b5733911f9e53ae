package tested;

import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Set;

/** The operators of a suite. Overloads keep a result's type, so that it can be an argument. */
public final class TestedOperators {
    private TestedOperators() {}

    public static int add(int a, int b) { return a + b; }
    public static long add(long a, long b) { return a + b; }
    public static float add(float a, float b) { return a + b; }
    public static double add(double a, double b) { return a + b; }
    public static BigInteger add(BigInteger a, BigInteger b) { return a.add(b); }
    public static BigDecimal add(BigDecimal a, BigDecimal b) { return a.add(b); }
    public static BigInteger add(BigInteger a, long b) { return a.add(BigInteger.valueOf(b)); }
    public static BigInteger add(long a, BigInteger b) { return BigInteger.valueOf(a).add(b); }
    public static BigDecimal add(BigDecimal a, double b) { return a.add(BigDecimal.valueOf(b)); }
    public static BigDecimal add(double a, BigDecimal b) { return BigDecimal.valueOf(a).add(b); }

    public static int subtract(int a, int b) { return a - b; }
    public static long subtract(long a, long b) { return a - b; }
    public static float subtract(float a, float b) { return a - b; }
    public static double subtract(double a, double b) { return a - b; }
    public static BigInteger subtract(BigInteger a, BigInteger b) { return a.subtract(b); }
    public static BigDecimal subtract(BigDecimal a, BigDecimal b) { return a.subtract(b); }
    public static BigInteger subtract(BigInteger a, long b) { return a.subtract(BigInteger.valueOf(b)); }
    public static BigInteger subtract(long a, BigInteger b) { return BigInteger.valueOf(a).subtract(b); }
    public static BigDecimal subtract(BigDecimal a, double b) { return a.subtract(BigDecimal.valueOf(b)); }
    public static BigDecimal subtract(double a, BigDecimal b) { return BigDecimal.valueOf(a).subtract(b); }

    public static int multiply(int a, int b) { return a * b; }
    public static long multiply(long a, long b) { return a * b; }
    public static float multiply(float a, float b) { return a * b; }
    public static double multiply(double a, double b) { return a * b; }
    public static BigInteger multiply(BigInteger a, BigInteger b) { return a.multiply(b); }
    public static BigDecimal multiply(BigDecimal a, BigDecimal b) { return a.multiply(b); }
    public static BigInteger multiply(BigInteger a, long b) { return a.multiply(BigInteger.valueOf(b)); }
    public static BigInteger multiply(long a, BigInteger b) { return BigInteger.valueOf(a).multiply(b); }
    public static BigDecimal multiply(BigDecimal a, double b) { return a.multiply(BigDecimal.valueOf(b)); }
    public static BigDecimal multiply(double a, BigDecimal b) { return BigDecimal.valueOf(a).multiply(b); }

    public static int floorDivide(int a, int b) { return Math.floorDiv(a, b); }
    public static long floorDivide(long a, long b) { return Math.floorDiv(a, b); }
    public static BigInteger floorDivide(BigInteger a, long b) { return floorDivide(a, BigInteger.valueOf(b)); }
    public static BigInteger floorDivide(long a, BigInteger b) { return floorDivide(BigInteger.valueOf(a), b); }
    public static BigInteger floorDivide(BigInteger a, BigInteger b) { return a.subtract(modulo(a, b)).divide(b); }

    public static int modulo(int a, int b) { return Math.floorMod(a, b); }
    public static long modulo(long a, long b) { return Math.floorMod(a, b); }
    public static BigInteger modulo(BigInteger a, long b) { return modulo(a, BigInteger.valueOf(b)); }
    public static BigInteger modulo(long a, BigInteger b) { return modulo(BigInteger.valueOf(a), b); }
    public static BigInteger modulo(BigInteger a, BigInteger b) { return b.signum() < 0 ? a.negate().mod(b.negate()).negate() : a.mod(b); }

    public static int negate(int a) { return -a; }
    public static long negate(long a) { return -a; }
    public static float negate(float a) { return -a; }
    public static double negate(double a) { return -a; }
    public static BigInteger negate(BigInteger a) { return a.negate(); }
    public static BigDecimal negate(BigDecimal a) { return a.negate(); }
    public static String add(String a, String b) { return a.concat(b); }
    public static String add(String a, char b) { return a + b; }
    public static String add(char a, String b) { return a + b; }
    public static String add(char a, char b) { return "" + a + b; }
    public static double divide(Number a, Number b) { return a.doubleValue() / b.doubleValue(); }
    public static boolean less(Number a, Number b) { return difference(a, b) < 0; }
    public static boolean atMost(Number a, Number b) { return difference(a, b) <= 0; }
    public static boolean greater(Number a, Number b) { return difference(a, b) > 0; }
    public static boolean atLeast(Number a, Number b) { return difference(a, b) >= 0; }

    /** Has the sign of a - b, or is NaN. */
    private static double difference(Number a, Number b) {
        double x = a.doubleValue(), y = b.doubleValue();
        if (x != y) return x - y;
        if (a instanceof Double || a instanceof Float || b instanceof Double || b instanceof Float) return 0;
        return new BigDecimal(a.toString()).compareTo(new BigDecimal(b.toString()));
    }

    private static boolean isText(Object a) { return a instanceof CharSequence || a instanceof Character; }

    private static List<?> items(Object a) {
        if (a instanceof Collection<?> all && !(a instanceof Set)) return new ArrayList<>(all);
        if (a == null || !a.getClass().isArray()) return null;
        var items = new ArrayList<Object>();
        for (int i = 0; i < Array.getLength(a); i++) items.add(Array.get(a, i));
        return items;
    }

    public static boolean unequal(Object a, Object b) { return !equal(a, b); }

    public static boolean equal(Object a, Object b) {
        if (a instanceof Number x && b instanceof Number y) return difference(x, y) == 0;
        if (isText(a) && isText(b)) return a.toString().equals(b.toString());
        if (a instanceof Map<?, ?> x && b instanceof Map<?, ?> y) return equal(x.entrySet(), y.entrySet());
        if (a instanceof Map.Entry<?, ?> x && b instanceof Map.Entry<?, ?> y) {
            return equal(x.getKey(), y.getKey()) && equal(x.getValue(), y.getValue());
        }
        if (a instanceof Set<?> x && b instanceof Set<?> y) {
            return x.equals(y) || x.size() == y.size() && x.stream().allMatch(item -> y.stream().anyMatch(other -> equal(item, other)));
        }
        List<?> x = items(a), y = items(b);
        if (x == null || y == null) return Objects.equals(a, b);
        for (int i = 0; i < x.size() && i < y.size(); i++) if (!equal(x.get(i), y.get(i))) return false;
        return x.size() == y.size();
    }

    private static int place(Object key, int length) {
        int index = new BigInteger(key.toString()).intValueExact();
        return index < 0 && index >= -length ? index + length : Objects.checkIndex(index, length);
    }

    public static byte index(byte[] all, Object key) { return all[place(key, all.length)]; }
    public static short index(short[] all, Object key) { return all[place(key, all.length)]; }
    public static int index(int[] all, Object key) { return all[place(key, all.length)]; }
    public static long index(long[] all, Object key) { return all[place(key, all.length)]; }
    public static float index(float[] all, Object key) { return all[place(key, all.length)]; }
    public static double index(double[] all, Object key) { return all[place(key, all.length)]; }
    public static char index(char[] all, Object key) { return all[place(key, all.length)]; }
    public static boolean index(boolean[] all, Object key) { return all[place(key, all.length)]; }
    public static <T> T index(T[] all, Object key) { return all[place(key, all.length)]; }
    public static <T> T index(Collection<T> all, Object key) { return new ArrayList<>(all).get(place(key, all.size())); }
    public static String index(String text, Object key) {
        return Character.toString(index(text.codePoints().toArray(), key));
    }
    public static <V> V index(Map<?, V> map, Object key) {
        for (var entry : map.entrySet()) if (equal(entry.getKey(), key)) return entry.getValue();
        throw new NoSuchElementException("there is no key " + key);
    }
    public static Object index(Object all, Object key) {
        if (all instanceof Map<?, ?> map) return index(map, key);
        return all instanceof String text ? index(text, key) : index(items(all), key);
    }
}
