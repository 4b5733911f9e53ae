package tested.kotlinc;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jetbrains.kotlin.cli.common.ExitCode;
import org.jetbrains.kotlin.cli.jvm.K2JVMCompiler;
import tested.Server;

/** Serves the command of compile.sh. Without scripts and plugins, kotlinc runs none of the code that it compiles. */
final class Resident {
    private static final long STACK = 2 << 20;

    private Resident() {}

    public static void main(String[] arguments) {
        // As in Kotlin's own daemon, this keeps what the compiler has set up and read of its libraries.
        System.setProperty("kotlin.environment.keepalive", "true");
        Server.serve(STACK, words -> compileAndFit(new ArrayList<>(Server.after(K2JVMCompiler.class.getName(), words))));
    }

    private static int compileAndFit(List<String> arguments) throws IOException {
        ByteArrayOutputStream messages = new ByteArrayOutputStream();
        ExitCode code = compile(arguments, messages);
        if (code != ExitCode.OK && Mismatches.mend(messages.toString(StandardCharsets.UTF_8), Path.of("TestedContexts.kt"))) {
            arguments.add("tested/kotlinc/Fit.kt");
            messages.reset();
            code = compile(arguments, messages);
        }
        messages.writeTo(System.out);
        return code.getCode();
    }

    private static ExitCode compile(List<String> arguments, ByteArrayOutputStream messages) {
        ExitCode code = new K2JVMCompiler().exec(new PrintStream(messages, true, StandardCharsets.UTF_8), arguments.toArray(String[]::new));
        if (code != ExitCode.OK && code != ExitCode.COMPILATION_ERROR || messages.toString(StandardCharsets.UTF_8).contains("\tat org.jetbrains.")) {
            throw new IllegalStateException("kotlinc crashed");
        }
        return code;
    }
}
