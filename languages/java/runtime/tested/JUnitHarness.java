package tested;

import java.io.*;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.*;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.*;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Serves a teacher's tests one by one, each with the classes loaded anew. Takes their folder and the file of ids. */
public final class JUnitHarness implements TestExecutionListener {
    private static final int MOST_FRAMES = 12;
    private static final Launcher LAUNCHER = LauncherFactory.create();

    private Throwable failure;
    private String failedCase = "";
    private int passed;

    public static void main(String[] arguments) throws IOException {
        Path classes = Path.of(arguments[0]);
        List<String> ids = Files.readAllLines(Path.of(arguments[1]));
        PrintStream reports = new PrintStream(new FileOutputStream("/dev/fd/3"), true, StandardCharsets.UTF_8);
        BufferedReader orders = new BufferedReader(new FileReader("/dev/fd/4"));
        PrintStream out = System.out, err = System.err;
        Locale locale = Locale.getDefault();
        reports.println("{\"event\":\"ready\"}");
        for (String order; (order = orders.readLine()) != null;) {
            Set<Thread> before = Thread.getAllStackTraces().keySet();
            JUnitHarness test = new JUnitHarness();
            try {
                test.run(classes, ids.get(Integer.parseInt(order)));
            } catch (Throwable thrown) {
                test.failure = thrown;
            }
            System.setOut(out);
            System.setErr(err);
            System.setIn(InputStream.nullInputStream());
            Locale.setDefault(locale);
            out.flush();
            if (test.failure != null) {
                reports.println(test.describeFailure());
            } else if (test.passed > 0) {
                reports.println("{\"event\":\"value\",\"value\":[\"boolean\",\"true\"]}");
            }
            reports.println("{\"event\":\"end\",\"exit\":0,\"spent\":" + !before.containsAll(Thread.getAllStackTraces().keySet()) + "}");
        }
    }

    private void run(Path classes, String id) throws Exception {
        String[] parts = id.split("#");
        URLClassLoader loader = new URLClassLoader(new URL[] {classes.toUri().toURL(), Path.of("").toUri().toURL()});
        loader.setDefaultAssertionStatus(true);
        Thread.currentThread().setContextClassLoader(loader);
        Class<?> type = loader.loadClass(fullName(classes, parts[0]));
        List<DiscoverySelector> selectors = new ArrayList<>();
        for (Method method : ReflectionSupport.findMethods(type, each -> each.getName().equals(parts[1]), HierarchyTraversalMode.TOP_DOWN)) {
            selectors.add(DiscoverySelectors.selectMethod(type, method));
        }
        // A file of settings in the working directory could be the student's.
        LAUNCHER.execute(LauncherDiscoveryRequestBuilder.request().enableImplicitConfigurationParameters(false).selectors(selectors).build(), this);
    }

    /** A test without a package was compiled into the submission's. */
    private static String fullName(Path classes, String name) throws IOException {
        try (Stream<Path> files = Files.walk(classes)) {
            Path file = files.filter(each -> each.endsWith(name + ".class")).findFirst().orElseThrow();
            return classes.relativize(file).toString().replaceAll("\\.class$", "").replace('/', '.');
        }
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        if (result.getStatus() == TestExecutionResult.Status.SUCCESSFUL) {
            passed += test.isTest() ? 1 : 0;
        } else if (failure == null) {
            failure = result.getThrowable().orElseGet(AssertionError::new);
            failedCase = test.getUniqueId().contains(":#") ? test.getDisplayName() + "\n" : "";
        }
    }

    /** Gives the lines of the student and of the test. A failed assertion has no type. */
    private String describeFailure() {
        StringBuilder trace = new StringBuilder(failedCase);
        Set<Throwable> seen = new HashSet<>();
        for (Throwable cause = failure; cause != null && seen.add(cause); cause = cause.getCause()) {
            boolean speaksForItself = cause instanceof AssertionError && cause.getMessage() != null;
            trace.append(cause == failure ? "" : "Caused by: ").append(speaksForItself ? cause.getMessage() : cause.toString().replace("java.lang.", ""));
            Stream.of(cause.getStackTrace()).filter(JUnitHarness::isOwn).limit(MOST_FRAMES).forEach(frame -> trace.append("\n    at " + frame));
            trace.append('\n');
        }
        String type = failure instanceof AssertionError ? "" : failure.getClass().getSimpleName();
        return "{\"event\":\"exception\",\"type\":" + quote(type) + ",\"message\":" + quote(String.valueOf(failure.getMessage())) + ",\"trace\":" + quote(trace) + "}";
    }

    private static boolean isOwn(StackTraceElement frame) {
        return frame.getModuleName() == null && !"app".equals(frame.getClassLoaderName());
    }

    private static String quote(CharSequence text) {
        return text.chars().limit(1 << 15).mapToObj(c -> c < ' ' || c > '~' || c == '"' || c == '\\' ? String.format("\\u%04x", c) : Character.toString(c))
                .collect(Collectors.joining("", "\"", "\""));
    }
}
