package tested;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.BiConsumer;

/**
 * Runs contexts one after another, each with classes and streams of its own.
 *
 * <p>Context N is the method tested_N of a generated class. It gets this object, as a BiConsumer of
 * events, so that it compiles without the runtime. Lambdas and streams are avoided here: they are
 * slow to compile and to start.
 */
public final class Harness implements BiConsumer<String, Object> {
    private final FileOutputStream reports;
    private final FileInputStream orders;
    private final String submission;
    private PrintStream out;
    private PrintStream err;
    private boolean spent;

    private Harness(String submission) throws Exception {
        this.submission = submission;
        reports = new FileOutputStream("/dev/fd/3");
        orders = new FileInputStream("/dev/fd/4");
    }

    /** Takes the folder of classes, the number of contexts in a class, and the submission's file name. */
    public static void main(String[] arguments) throws Exception {
        Harness harness = new Harness(arguments[2]);
        harness.report("\"ready\"");
        for (int index = harness.order(); index >= 0; index = harness.order()) {
            if (!harness.run(new Loader(arguments[0]), index / Integer.parseInt(arguments[1]), index)) {
                // The JVM ends this context as it would a program: threads are joined and hooks run.
                return;
            }
            harness.report("\"end\",\"exit\":0");
        }
    }

    /** Returns whether the JVM is fit for another context. */
    private boolean run(Loader loader, int group, int index) throws Exception {
        renewStreams();
        Thread.currentThread().setContextClassLoader(loader);
        long threads = countThreads();
        var constructor = loader.loadClass("TestedContexts".concat(Integer.toString(group))).getDeclaredConstructor();
        var context = constructor.getDeclaringClass().getDeclaredMethod("tested_".concat(Integer.toString(index)), BiConsumer.class);
        constructor.setAccessible(true);
        context.setAccessible(true);
        try {
            context.invoke(constructor.newInstance(), this);
        } catch (InvocationTargetException e) {
            accept("exception", e.getCause());
        }
        out.flush();
        err.flush();
        return !spent && !loader.touchesSharedState && !Thread.interrupted() && countThreads() == threads + 1;
    }

    /** Ids count all threads ever made. Even one that has ended changes the names of later ones. */
    private static long countThreads() {
        return new Thread("probe").getId();
    }

    private void renewStreams() {
        System.setIn(new BufferedInputStream(new FileInputStream(FileDescriptor.in) {
            @Override
            public void close() {}
        }));
        System.setOut(out = printTo(FileDescriptor.out));
        System.setErr(err = printTo(FileDescriptor.err));
    }

    /** A program may close its streams, but the next context needs the descriptors. */
    private static PrintStream printTo(FileDescriptor descriptor) {
        return new PrintStream(new BufferedOutputStream(new FileOutputStream(descriptor) {
            @Override
            public void close() {}
        }), true, StandardCharsets.UTF_8);
    }

    @Override
    public void accept(String event, Object data) {
        if (event.equals("main")) {
            start((String[]) data);
            return;
        }
        try {
            if (event.equals("value")) {
                report(new Json("\"value\",\"value\":").value(data).toString());
            } else if (event.equals("exception")) {
                spent |= data instanceof OutOfMemoryError;
                report(new Json("\"exception\"").exception((Throwable) data, submission).toString());
            } else if (event.equals("next")) {
                System.out.flush();
                System.err.flush();
                report("\"next\"");
                order();
            } else if (event.equals("crash")) {
                ((Throwable) data).printStackTrace(err);
                System.exit(1);
            } else {
                report(new Json("\"check\"").check(event.replace(" check", ""), (Object[]) data).toString());
            }
        } catch (IOException e) {
            Runtime.getRuntime().halt(1);
        }
    }

    /** Calls the main method of the class that the first word names, and passes on what that throws. */
    @SuppressWarnings("unchecked")
    private static <T extends Throwable> void start(String[] words) throws T {
        try {
            Method main = null;
            for (Method method : Thread.currentThread().getContextClassLoader().loadClass(words[0]).getDeclaredMethods()) {
                Class<?>[] parameters = method.getParameterTypes();
                if (method.getName().equals("main") && (parameters.length == 0 ? main == null : parameters.length == 1 && parameters[0] == String[].class)) {
                    main = method;
                }
            }
            if (main == null) {
                throw new NoSuchMethodException("main");
            }
            main.setAccessible(true);
            main.invoke(null, main.getParameterCount() == 0 ? null : new Object[] {Arrays.copyOfRange(words, 1, words.length)});
        } catch (ReflectiveOperationException e) {
            throw (T) (e instanceof InvocationTargetException ? e.getCause() : e);
        }
    }

    private void report(String fields) throws IOException {
        reports.write("{\"event\":".concat(fields).concat("}\n").getBytes(StandardCharsets.UTF_8));
    }

    /** Reads a line with a number, or gives -1 if the judge is done. */
    private int order() throws IOException {
        int number = 0;
        for (int digit = orders.read(); digit != '\n'; digit = orders.read()) {
            if (digit < 0) {
                return -1;
            }
            number = 10 * number + digit - '0';
        }
        return number;
    }
}
