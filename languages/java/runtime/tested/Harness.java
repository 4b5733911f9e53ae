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
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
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
    private final Program program;
    /** Is set if the program could tell our class loader from the JVM's, whose name a failed cast's message holds. */
    private final boolean needsSystemLoader;
    private String mainClass;
    private ClassLoader loader;
    private PrintStream out;
    private PrintStream err;
    private boolean spent;
    /** What main threw, if a handler or the test expects that. It leaves our own main, so that the JVM deals with it. */
    private Throwable uncaught;

    private Harness(Program program) throws IOException {
        this.program = program;
        needsSystemLoader = program.mentions("java/lang/ClassCastException") || program.mentions("getSystemClassLoader");
        reports = new FileOutputStream("/dev/fd/3");
        orders = new FileInputStream("/dev/fd/4");
    }

    /**
     * Takes the folder of classes, the number of contexts in a class, the submission's file name, and a further word
     * if a context runs the program.
     */
    public static void main(String[] arguments) throws Exception {
        Harness harness = new Harness(new Program(arguments[0], arguments[2]));
        try {
            harness.mainClass = arguments.length > 3 ? harness.program.mainClass() : null;
        } catch (ClassNotFoundException e) {
            harness.report(new Json("\"rejected\"").text(",\"text\":", e.getMessage()).toString());
            return;
        }
        harness.report("\"ready\"");
        for (int index = harness.order(); index >= 0; index = harness.order()) {
            if (!harness.run(index / Integer.parseInt(arguments[1]), index)) {
                // The JVM ends this context as it would a program: threads are joined and hooks run.
                return;
            }
            harness.report("\"end\",\"exit\":0");
        }
    }

    /** Returns whether the JVM is fit for another context. */
    private boolean run(int group, int index) throws Exception {
        renewStreams();
        Loader fresh = new Loader(program);
        loader = needsSystemLoader ? ClassLoader.getSystemClassLoader() : fresh;
        Thread.currentThread().setContextClassLoader(loader);
        long threads = countThreads();
        var constructor = contexts(group).getDeclaredConstructor();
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
        return !spent && !needsSystemLoader && !fresh.touchesSharedState && !Thread.interrupted() && countThreads() == threads + 1;
    }

    /** The generated classes lie in the submission's package. */
    private Class<?> contexts(int group) throws ClassNotFoundException {
        String simpleName = "TestedContexts_".concat(Integer.toString(group));
        for (String name : program.classes.keySet()) {
            if (name.endsWith(simpleName)) {
                return loader.loadClass(name);
            }
        }
        throw new ClassNotFoundException(simpleName);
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
        if (event.equals("main") || event.equals("failing main")) {
            start((String[]) data, event.equals("failing main"));
            return;
        }
        if (data == uncaught && data != null) {
            throw Harness.<RuntimeException>rethrow(uncaught);
        }
        try {
            if (event.equals("value")) {
                report(new Json("\"value\",\"value\":").value(data).toString());
            } else if (event.startsWith("objects ")) {
                report(new Json("\"value\",\"value\":").withObjects(data, event.substring("objects ".length())).toString());
            } else if (event.equals("exception")) {
                // Such an error may strike while a class of the library is initialised, which then stays unusable.
                spent |= data instanceof VirtualMachineError;
                report(new Json("\"exception\"").exception((Throwable) data, program.submission).toString());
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

    /** Calls the program's main method, and passes on what that throws. */
    private void start(String[] arguments, boolean mayCrash) {
        try {
            Class<?> type = Class.forName(mainClass, true, loader);
            Method main = program.mainOf(type);
            Object instance = null;
            if (!Modifier.isStatic(main.getModifiers())) {
                var constructor = type.getDeclaredConstructor();
                constructor.setAccessible(true);
                instance = constructor.newInstance();
            }
            main.setAccessible(true);
            main.invoke(instance, main.getParameterCount() == 0 ? null : new Object[] {arguments});
        } catch (ReflectiveOperationException | LinkageError e) {
            Throwable thrown = e instanceof InvocationTargetException ? e.getCause() : e;
            Thread thread = Thread.currentThread();
            if (mayCrash || Thread.getDefaultUncaughtExceptionHandler() != null || thread.getUncaughtExceptionHandler() != thread.getThreadGroup()) {
                uncaught = thrown;
            }
            throw Harness.<RuntimeException>rethrow(thrown);
        }
    }

    @SuppressWarnings("unchecked")
    static <T extends Throwable> T rethrow(Throwable thrown) throws T {
        throw (T) thrown;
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
