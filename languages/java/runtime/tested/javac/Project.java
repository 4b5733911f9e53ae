package tested.javac;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import java.io.Closeable;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Modifier;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;

/** The files of one compilation. */
final class Project implements Closeable {
    static final String HARNESS = "TestedContexts.java";

    final Source submission;
    /** A whole program has none. */
    final Source harness;

    private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    private final JavaFileManager fileManager = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8);
    private final List<String> options;
    private final List<Source> sources = new ArrayList<>();
    /** Files in folders join only when they are needed, as a folder may as well hold examples or data. */
    private final List<Source> inFolders = new ArrayList<>();
    /** The submission's package, or null. */
    private String home;
    private boolean followed;

    Project(Path folder, List<String> options, List<String> files) throws IOException {
        this.options = options;
        Source generated = null;
        for (String file : files) {
            Source source = new Source(folder, file);
            boolean inFolder = !sources.isEmpty() && file.contains("/") && !file.startsWith("tested/");
            (inFolder ? inFolders : sources).add(source);
            if (file.equals(HARNESS)) {
                generated = source;
            }
        }
        submission = sources.get(0);
        harness = generated;
    }

    boolean build(Writer messages) {
        return compiler.getTask(messages, fileManager, null, options, null, sources).call();
    }

    /**
     * Names the submission after its public class, which takes the place of the exercise's file of that name, and
     * moves what has no package into the submission's. Returns whether that changed anything.
     */
    boolean followSubmission() throws IOException {
        if (followed) {
            return false;
        }
        followed = true;
        CompilationUnitTree unit = parse(submission);
        for (Tree declaration : unit.getTypeDecls()) {
            if (declaration instanceof ClassTree type && type.getModifiers().getFlags().contains(Modifier.PUBLIC)) {
                submission.className = type.getSimpleName().toString();
                break;
            }
        }
        sources.removeIf(source -> source != submission && source.stem().equals(submission.className) && !source.getName().contains("/"));
        if (unit.getPackageName() != null) {
            home = unit.getPackageName().toString();
            for (Source source : sources) {
                moveHome(source);
            }
        }
        return home != null || !submission.className.equals(submission.stem());
    }

    private void moveHome(Source source) throws IOException {
        if (home != null && (!source.text().contains("package") || parse(source).getPackageName() == null)) {
            source.insert(0, "package " + home + "; ");
            source.applyEdits();
        }
    }

    /** Adds the files in folders whose names the others use, and returns whether there were any. */
    boolean takeFilesFromFolders() throws IOException {
        int known = sources.size();
        for (int i = 0; i < sources.size(); i++) {
            for (Source candidate : inFolders) {
                if (sources.get(i).mentions(candidate.stem()) && !hasClassOf(candidate)) {
                    moveHome(candidate);
                    sources.add(candidate);
                }
            }
        }
        return sources.size() > known;
    }

    private boolean hasClassOf(Source candidate) throws IOException {
        for (Source source : sources) {
            if (source == candidate || source.className.equals(candidate.className) && packageOf(source).equals(packageOf(candidate))) {
                return true;
            }
        }
        return false;
    }

    private String packageOf(Source source) throws IOException {
        Tree name = parse(source).getPackageName();
        return name == null ? String.valueOf(home) : name.toString();
    }

    private CompilationUnitTree parse(Source source) throws IOException {
        return task(new DiagnosticCollector<>(), List.of(source)).parse().iterator().next();
    }

    /** Gives the harness's tree, without types. */
    Analysis parseHarness() throws IOException {
        JavacTask task = task(new DiagnosticCollector<>(), List.of(harness));
        return new Analysis(this, task, task.parse(), List.of());
    }

    /** Gives the harness's tree with its types and errors. */
    Analysis analyzeHarness() throws IOException {
        DiagnosticCollector<JavaFileObject> collector = new DiagnosticCollector<>();
        JavacTask task = task(collector, sources);
        Iterable<? extends CompilationUnitTree> units = task.parse();
        if (collector.getDiagnostics().stream().anyMatch(Analysis::isError)) {
            return new Analysis(this, task, units, List.of());
        }
        task.analyze();
        return new Analysis(this, task, units, collector.getDiagnostics());
    }

    private JavacTask task(DiagnosticCollector<JavaFileObject> collector, List<Source> files) {
        List<String> all = new ArrayList<>(options);
        all.addAll(List.of("-Xmaxerrs", "1000000"));
        return (JavacTask) compiler.getTask(Writer.nullWriter(), fileManager, collector, all, null, files);
    }

    @Override
    public void close() throws IOException {
        fileManager.close();
    }
}
