package tested.javac;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import tested.Server;

/** Serves Driver's command. Without annotation processors, javac runs none of the code that it compiles. */
final class Resident {
    private static final long STACK = 2 << 20;

    private Resident() {}

    public static void main(String[] arguments) {
        Server.serve(STACK, words -> compile(Server.after(Driver.class.getName(), words)));
    }

    private static int compile(List<String> words) throws IOException {
        StringWriter out = new StringWriter();
        boolean compiled = Driver.compile(Path.of(""), words.subList(0, words.indexOf("--")), Server.after("--", words), out);
        // javac catches its own crashes, and prints their trace.
        if (out.toString().contains("\tat jdk.compiler/")) {
            throw new IllegalStateException("javac crashed");
        }
        System.out.write(out.toString().getBytes(StandardCharsets.UTF_8));
        return compiled ? 0 : 1;
    }
}
