package tested.javac;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;

/**
 * Compiles a submission with its harness. What compiles as it is stays so. Otherwise the compiler is asked what the
 * submission declares, and the harness is mended to suit that. A student's text is never changed.
 */
public final class Driver {
    /** A mended call may let the compiler see the next one that needs it, as in a chain of variables. */
    private static final int MOST_ROUNDS = 20;

    private Driver() {}

    /** Takes javac's options, two dashes, the submission, and the other files. */
    public static void main(String[] arguments) throws IOException {
        List<String> words = List.of(arguments);
        int dashes = words.indexOf("--");
        Writer out = new PrintWriter(System.out, false, StandardCharsets.UTF_8);
        boolean compiled = compile(Path.of(""), words.subList(0, dashes), words.subList(dashes + 1, words.size()), out);
        out.flush();
        System.exit(compiled ? 0 : 1);
    }

    /**
     * Compiles files of a folder, of which the first is the submission, and writes javac's messages to out. It keeps
     * no state. Paths in the options are javac's to resolve, not the folder's.
     */
    public static boolean compile(Path folder, List<String> options, List<String> files, Writer out) throws IOException {
        try (Project project = new Project(folder, options, files)) {
            if (project.submission.text().contains("package")) {
                project.followSubmission();
            }
            StringWriter messages = new StringWriter();
            boolean compiled = project.build(messages);
            if (!compiled && mend(project, messages.toString())) {
                messages = new StringWriter();
                compiled = project.build(messages);
            }
            out.write(messages.toString());
            return compiled;
        }
    }

    /** Returns whether anything has changed. */
    private static boolean mend(Project project, String messages) throws IOException {
        boolean changed = project.followSubmission() | project.takeFilesFromFolders();
        if (project.harness == null || !changed && !messages.contains(Project.HARNESS)) {
            return changed;
        }
        new Declarations(project.parseHarness()).keep();
        changed |= project.harness.applyEdits();
        for (int round = 0; round < MOST_ROUNDS && mendOnce(project.analyzeHarness()); round++) {
            changed = true;
        }
        return changed;
    }

    private static boolean mendOnce(Analysis harness) {
        if (harness.errors.isEmpty()) {
            return false;
        }
        new Names(harness).resolve();
        new Results(harness).mend();
        if (harness.source.applyEdits()) {
            return true;
        }
        new Arguments(harness).fit();
        return harness.source.applyEdits();
    }
}
