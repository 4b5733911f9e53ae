package tested;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.Array;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Writes the fields of a report. */
final class Json {
    /** The classes whose text is their data, each followed by its type. */
    private static final String[] SCALARS = {
        "java.lang.Integer", "int32", "java.lang.Double", "double_precision", "java.lang.Boolean", "boolean",
        "java.lang.Long", "int64", "java.lang.Character", "char", "java.lang.Float", "single_precision",
        "java.lang.Short", "int16", "java.lang.Byte", "int8",
        "java.math.BigInteger", "bigint", "java.math.BigDecimal", "fixed_precision",
        "kotlin.UByte", "uint8", "kotlin.UShort", "uint16", "kotlin.UInt", "uint32", "kotlin.ULong", "uint64",
        "kotlin.Unit", "undefined",
    };

    private final StringBuilder json;
    /** The collections that hold the value at hand. */
    private final Object[] path = new Object[120];
    private int depth;
    /** Is set if objects are reported by their fields. */
    private ObjectTable objects;

    Json(String start) {
        json = new StringBuilder(start);
    }

    Json value(Object value) {
        String type = typeOf(value);
        json.append('[');
        if (objects != null && (type.equals("unknown") || isCollection(type) && !ObjectTable.isLibrarys(value.getClass()))) {
            text("\"reference\",", objects.placeOf(value));
        } else if (isCollection(type)) {
            collection(type, value);
        } else {
            String text = value == null ? "" : String.valueOf(value.toString());
            if (value instanceof Double || value instanceof Float) {
                text = text.replace("NaN", "nan").replace("Infinity", "inf");
            }
            text("", type).text(",", text);
            if (type.equals("unknown")) {
                text(",", Boolean.getBoolean("tested.simpleNames") ? value.getClass().getSimpleName() : value.getClass().getName());
            }
        }
        json.append(']');
        return this;
    }

    /** Writes a value, and then its objects with the fields that the request names. */
    Json withObjects(Object value, String request) {
        objects = new ObjectTable(request);
        json.append("[\"objects\",[");
        value(value);
        for (Object owner = objects.take(); owner != null; owner = objects.take()) {
            json.append(",[\"fields\",[");
            if (isCollection(typeOf(owner))) {
                item("");
                json.append(",[");
                collection(typeOf(owner), owner);
                json.append(']');
            }
            for (String name : objects.names) {
                Object held = ObjectTable.read(owner, name);
                if (held != ObjectTable.ABSENT) {
                    item(name);
                    item(held);
                }
            }
            text("],", owner.getClass().getSimpleName()).json.append(']');
        }
        json.append("]]");
        return this;
    }

    private static boolean isCollection(String type) {
        return type.equals("array") || type.equals("list") || type.equals("set") || type.equals("dictionary");
    }

    private static String typeOf(Object value) {
        if (value == null) {
            return "nothing";
        }
        for (int i = 0; i < SCALARS.length; i += 2) {
            if (SCALARS[i].equals(value.getClass().getName())) {
                return SCALARS[i + 1];
            }
        }
        return value instanceof CharSequence ? "text"
                : value instanceof List ? "list"
                : value instanceof Set ? "set"
                : value instanceof Map ? "dictionary"
                : value.getClass().isArray() ? "array" : "unknown";
    }

    private void collection(String type, Object collection) {
        boolean endless = depth == path.length;
        for (int i = 0; i < depth; i++) {
            endless |= path[i] == collection;
        }
        if (endless) {
            json.append("\"unknown\",\"...\",\"\"");
            return;
        }
        path[depth++] = collection;
        text("", type).json.append(",[");
        if (type.equals("array")) {
            for (int i = 0; i < Array.getLength(collection); i++) {
                item(Array.get(collection, i));
            }
        } else if (type.equals("dictionary")) {
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) collection).entrySet()) {
                item(entry.getKey());
                item(entry.getValue());
            }
        } else {
            for (Object item : (Iterable<?>) collection) {
                item(item);
            }
        }
        json.append(']');
        depth--;
    }

    private void item(Object item) {
        if (json.charAt(json.length() - 1) != '[') {
            json.append(',');
        }
        value(item);
    }

    /** Keeps only the frames that lie in the submission's file, or in a helper beside it. */
    Json exception(Throwable thrown, String submission) {
        String message = null;
        StringWriter whole = new StringWriter();
        try {
            message = thrown.getMessage();
            thrown.printStackTrace(new PrintWriter(whole));
        } catch (RuntimeException | StackOverflowError e) {
            // An exception whose own methods fail is still reported by its type.
        }
        StringBuilder trace = new StringBuilder();
        String previous = "";
        for (String line : whole.toString().split("\n")) {
            boolean frame = line.startsWith("\t") && line.trim().startsWith("at ");
            if (!frame || (line.contains("(" + submission + ":") || !isLibrarys(line)) && !line.equals(previous)) {
                trace.append(line).append('\n');
            }
            previous = line;
        }
        json.append(",\"bases\":[\"Throwable\"");
        for (Class<?> base = thrown.getClass(); base != Throwable.class; base = base.getSuperclass()) {
            text(",", base.getSimpleName());
        }
        json.append(']');
        return text(",\"type\":", thrown.getClass().getSimpleName()).text(",\"message\":", message).text(",\"trace\":", trace.toString());
    }

    /** A frame of the JDK names its module before a slash. */
    private static boolean isLibrarys(String frame) {
        return frame.contains("/") || frame.contains("at tested.") || frame.contains("at kotlin") || frame.contains("(Tested");
    }

    /** Takes the verdict, the four texts, and then the text, format and permission of each message. */
    Json check(String channel, Object[] result) {
        text(",\"channel\":", channel).json.append(",\"result\":{\"result\":").append(result[0]);
        text(",\"readable_expected\":", result[1]).text(",\"readable_actual\":", result[2]);
        text(",\"dsl_expected\":", result[3]).text(",\"dsl_actual\":", result[4]).json.append(",\"messages\":[");
        for (int i = 5; i < result.length; i += 3) {
            text(i == 5 ? "{\"description\":" : ",{\"description\":", result[i]);
            text(",\"format\":", result[i + 1]).text(",\"permission\":", result[i + 2]).json.append('}');
        }
        json.append("]}");
        return this;
    }

    Json text(String before, Object text) {
        json.append(before);
        if (text == null) {
            json.append("null");
            return this;
        }
        json.append('"');
        for (char c : text.toString().toCharArray()) {
            if (c < ' ' || c == '"' || c == '\\' || Character.isSurrogate(c)) {
                json.append("\\u").append(Integer.toHexString(0x10000 | c), 1, 5);
            } else {
                json.append(c);
            }
        }
        json.append('"');
        return this;
    }

    @Override
    public String toString() {
        return json.toString();
    }
}
