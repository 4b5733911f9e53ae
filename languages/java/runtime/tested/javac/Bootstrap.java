package tested.javac;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import javax.tools.ToolProvider;

/** Is started from its source. It compiles Driver and runs that, in one JVM, whose compiler so warms up only once. */
final class Bootstrap {
    private Bootstrap() {}

    public static void main(String[] arguments) throws Exception {
        String[] build = {"-proc:none", "-XDstringConcat=inline", "-cp", ".", "-d", "tested/driver", "tested/javac/Driver.java"};
        if (ToolProvider.getSystemJavaCompiler().run(null, null, null, build) != 0) {
            System.exit(1);
        }
        try (URLClassLoader loader = new URLClassLoader(new URL[] {Path.of("tested/driver").toUri().toURL()})) {
            loader.loadClass("tested.javac.Driver").getMethod("main", String[].class).invoke(null, (Object) arguments);
        }
    }
}
