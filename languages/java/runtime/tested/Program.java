package tested;

import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.TreeMap;

/** The class files that a compilation made. */
final class Program {
    /** Each class's file, with a character for a byte, so that it can be searched for the names that it uses. */
    final Map<String, String> classes = new TreeMap<>();
    /** The name of the submission's file. */
    final String submission;

    Program(String folder, String submission) throws IOException {
        this.submission = new File(submission).getName();
        read(new File(folder), "");
    }

    /** Takes the folder of classes, the submission's file name, and the file to write the main class's name to. */
    public static void main(String[] arguments) throws IOException {
        try (FileOutputStream out = new FileOutputStream(arguments[2])) {
            out.write(new Program(arguments[0], arguments[1]).mainClass().getBytes(StandardCharsets.UTF_8));
        } catch (ClassNotFoundException e) {
            System.out.println(e.getMessage());
            System.exit(1);
        }
    }

    private void read(File folder, String prefix) throws IOException {
        for (File file : folder.listFiles()) {
            String name = prefix.concat(file.getName());
            if (file.isDirectory()) {
                read(file, name.concat("."));
            } else if (name.endsWith(".class") && !isRuntime(name)) {
                try (FileInputStream in = new FileInputStream(file)) {
                    classes.put(name.substring(0, name.lastIndexOf('.')), new String(in.readAllBytes(), StandardCharsets.ISO_8859_1));
                }
            }
        }
    }

    /** Without the cache, the runtime is compiled into the same folder. */
    private static boolean isRuntime(String file) {
        for (String name : new String[] {"Harness.", "Harness$", "Program.", "Loader.", "Json."}) {
            if (file.startsWith("tested.".concat(name))) {
                return true;
            }
        }
        return false;
    }

    boolean mentions(String name) {
        for (String code : classes.values()) {
            if (code.contains(name)) {
                return true;
            }
        }
        return false;
    }

    /** Names the class that the program starts in. The exception's message is for the student. */
    String mainClass() throws ClassNotFoundException {
        Loader loader = new Loader(this);
        String best = null;
        int bestRank = -1;
        String complaint = "error: the program has no main function";
        for (Map.Entry<String, String> entry : classes.entrySet()) {
            if (!entry.getValue().contains(constant("main"))) {
                continue;
            }
            Class<?> type = loader.loadClass(entry.getKey());
            if (mainOf(type) != null && rank(type) > bestRank) {
                best = entry.getKey();
                bestRank = rank(type);
            }
            for (Method method : type.getDeclaredMethods()) {
                if (method.getName().equals("main")) {
                    complaint = isKotlin()
                            ? "error: main must be at the top level or have @JvmStatic, and take Array<String>"
                            : "error: main must be declared as public static void main(String[] args)";
                }
            }
        }
        if (best == null) {
            throw new ClassNotFoundException(complaint);
        }
        return best;
    }

    /** The submission's own classes come first, then the one with its name, top-level ones, and public ones. */
    private int rank(Class<?> type) {
        String name = type.getName().substring(type.getName().lastIndexOf('.') + 1);
        String stem = submission.substring(0, submission.lastIndexOf('.'));
        return (classes.get(type.getName()).contains(constant(submission)) ? 8 : 0)
                + (name.equalsIgnoreCase(stem.concat("Kt")) ? 5 : name.equals(stem) ? 4 : 0)
                + (name.contains("$") ? 0 : 2)
                + (Modifier.isPublic(type.getModifiers()) ? 1 : 0);
    }

    /** The method that starts a class, or null. Since Java 25 it needs neither a parameter nor to be static. */
    Method mainOf(Class<?> type) {
        boolean relaxed = !isKotlin() && Runtime.version().feature() >= 25;
        Method main = null;
        for (Method method : type.getDeclaredMethods()) {
            int modifiers = method.getModifiers();
            if (!method.getName().equals("main") || !relaxed && !Modifier.isStatic(modifiers) || !isKotlin() && Modifier.isPrivate(modifiers)) {
                continue;
            }
            if (method.getParameterCount() == 1 && method.getParameterTypes()[0] == String[].class) {
                return method;
            }
            if (method.getParameterCount() == 0 && (relaxed || isKotlin())) {
                main = method;
            }
        }
        return main;
    }

    boolean isKotlin() {
        return submission.endsWith(".kt");
    }

    /** How a class file holds a short ASCII text: a tag, the length and the text. */
    private static String constant(String text) {
        return new StringBuilder("\1\0").append((char) text.length()).append(text).toString();
    }
}
