package tested.javac;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import javax.tools.SimpleJavaFileObject;

/** A source file in memory. Edits refer to the text as it is, and take effect together. */
final class Source extends SimpleJavaFileObject {
    private record Edit(int start, int end, String text) {}

    private final String name;
    private final List<Edit> edits = new ArrayList<>();
    private String text;
    /** The file counts as named after this class. */
    String className;

    Source(Path folder, String name) throws IOException {
        super(folder.resolve(name).toUri(), Kind.SOURCE);
        this.name = name;
        text = new String(Files.readAllBytes(folder.resolve(name)), StandardCharsets.UTF_8);
        className = stem();
    }

    String stem() {
        return name.substring(name.lastIndexOf('/') + 1, name.lastIndexOf('.'));
    }

    String text() {
        return text;
    }

    boolean mentions(String word) {
        return Pattern.compile("(?<![\\w$])" + Pattern.quote(word) + "(?![\\w$])").matcher(text).find();
    }

    void replace(int start, int end, String replacement) {
        edits.add(new Edit(start, end, replacement));
    }

    void insert(int at, String addition) {
        replace(at, at, addition);
    }

    /** Returns whether there were any edits. One that lies within another is dropped. */
    boolean applyEdits() {
        if (edits.isEmpty()) {
            return false;
        }
        edits.sort(Comparator.comparingInt(Edit::start));
        StringBuilder result = new StringBuilder();
        int done = 0;
        for (Edit edit : edits) {
            if (edit.start >= done) {
                result.append(text, done, edit.start).append(edit.text);
                done = edit.end;
            }
        }
        text = result.append(text, done, text.length()).toString();
        edits.clear();
        return true;
    }

    @Override
    public String getName() {
        return name;
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        return text;
    }

    @Override
    public boolean isNameCompatible(String simpleName, Kind kind) {
        return kind == Kind.SOURCE && simpleName.equals(className);
    }
}
