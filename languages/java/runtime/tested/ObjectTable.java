package tested;

import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Numbers the objects in a value, so that each is reported once, and reads their fields. */
final class ObjectTable {
    /** Stands for a field that an object lacks. */
    static final Object ABSENT = new Object();

    final List<String> names;
    private final int mostDepth;
    private final List<Object> objects = new ArrayList<>();
    private final List<Integer> depths = new ArrayList<>();
    private final Map<Object, Integer> places = new IdentityHashMap<>();
    private int taken;

    /** The request holds a depth and the names of fields. */
    ObjectTable(String request) {
        List<String> words = List.of(request.split(" "));
        mostDepth = Integer.parseInt(words.get(0));
        names = words.subList(1, words.size());
    }

    int placeOf(Object object) {
        if (places.putIfAbsent(object, objects.size()) == null) {
            objects.add(object);
            depths.add(taken == 0 ? 1 : depths.get(taken - 1) + 1);
        }
        return places.get(object);
    }

    /** Gives the next object to report, or null. */
    Object take() {
        return taken < objects.size() && depths.get(taken) <= mostDepth ? objects.get(taken++) : null;
    }

    static boolean isLibrarys(Class<?> type) {
        return type.isArray() || type.getName().startsWith("java.") || type.getName().startsWith("kotlin.");
    }

    /** Reads a field of any visibility, or else calls its getter. */
    static Object read(Object owner, String name) {
        for (Class<?> type = owner.getClass(); type != null; type = type.getSuperclass()) {
            Field best = null;
            for (Field field : type.getDeclaredFields()) {
                boolean fits = field.getName().equals(name) || best == null && bare(field.getName()).equals(bare(name));
                if (fits && !Modifier.isStatic(field.getModifiers()) && field.trySetAccessible()) {
                    best = field;
                }
            }
            try {
                if (best != null) {
                    return best.get(owner);
                }
            } catch (IllegalAccessException e) {
                return ABSENT;
            }
        }
        return computed(owner, name);
    }

    private static Object computed(Object owner, String name) {
        for (Class<?> type = owner.getClass(); type != Object.class; type = type.getSuperclass()) {
            for (Method method : type.getDeclaredMethods()) {
                String own = bare(method.getName());
                boolean fits = own.equals("get".concat(bare(name))) || name.startsWith("is_") && own.equals(bare(name));
                try {
                    if (fits && method.getParameterCount() == 0 && method.trySetAccessible()) {
                        return method.invoke(owner);
                    }
                } catch (InvocationTargetException | IllegalAccessException e) {
                    // The suite may not ask this object for this property at all.
                    return e.getCause();
                }
            }
        }
        return ABSENT;
    }

    private static String bare(String name) {
        return name.replace("_", "").toLowerCase(java.util.Locale.ROOT);
    }
}
