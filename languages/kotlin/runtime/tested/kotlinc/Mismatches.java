package tested.kotlinc;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads which types the compiler expected of the harness's literals, and has Fit.kt convert those that can have them. */
final class Mismatches {
    /** A message, the line that it quotes, and the carets under the expression. */
    private static final Pattern MISMATCH = Pattern.compile(
            "(?m)^TestedContexts\\.kt:(?<line>\\d+):(?<column>\\d+): error: .*type mismatch: "
            + "(?:actual|inferred) type is '?(?<actual>.*?)'?,? but '?(?<expected>.*?)'? was expected.*\\n.*\\n *(?<carets>\\^+)");
    private static final Pattern LITERAL = Pattern.compile("kotlin\\.(collections\\.|arrayOf).*|-?\\d.*|\".*");
    private static final List<String> NUMBERS = List.of("Byte", "Short", "Int", "Long", "Float", "Double", "BigInteger", "BigDecimal");

    private final String harness;
    private final List<String> lines;
    /** What to insert where. */
    private final TreeMap<Integer, String> insertions = new TreeMap<>();

    private Mismatches(String harness) {
        this.harness = harness;
        lines = List.of(harness.split("\n"));
    }

    /** Takes the files with the compiler's messages and the harness. Fails if nothing can be converted. */
    public static void main(String[] arguments) throws IOException {
        String messages = new String(Files.readAllBytes(Path.of(arguments[0])), StandardCharsets.UTF_8);
        System.exit(mend(messages, Path.of(arguments[1])) ? 0 : 1);
    }

    /** Rewrites the harness in a file, and returns whether anything was converted. */
    static boolean mend(String messages, Path file) throws IOException {
        Mismatches mismatches = new Mismatches(Files.readString(file));
        Matcher message = MISMATCH.matcher(messages);
        while (message.find()) {
            mismatches.convert(message);
        }
        StringBuilder mended = new StringBuilder(mismatches.harness);
        mismatches.insertions.descendingMap().forEach(mended::insert);
        Files.writeString(file, mended);
        return !mismatches.insertions.isEmpty();
    }

    private void convert(Matcher message) {
        int start = Integer.parseInt(message.group("column")) - 1;
        for (String line : lines.subList(0, Integer.parseInt(message.group("line")) - 1)) {
            start += line.length() + 1;
        }
        int end = start + message.group("carets").length();
        String call = "tested.kotlinc.fit(";
        if (harness.charAt(start) == '`') {
            // A variable takes the type itself, so that the suite sees what the function does to it.
            start = valueOf(harness.substring(start, end), start);
            end = harness.indexOf('\n', start) - 1;
            call = "tested.kotlinc.fit<" + message.group("expected") + ">(";
        }
        String code = start < 0 ? "" : harness.substring(start, end);
        if (LITERAL.matcher(code).matches() && suits(code, message.group("actual"), message.group("expected"))) {
            insertions.putIfAbsent(start, call);
            insertions.putIfAbsent(end, ")");
        }
    }

    /** Gives where the value starts that a variable was last assigned, or -1. */
    private int valueOf(String variable, int use) {
        String copy = "var " + variable + " = ";
        int at = harness.lastIndexOf(copy, use);
        if (at < 0) {
            return -1;
        }
        String holder = harness.substring(at + copy.length(), harness.indexOf("!!", at));
        int declaration = harness.lastIndexOf("val " + holder + " = ", at);
        String wrapper = "TestedVariable";
        int value = harness.indexOf(wrapper, declaration) + wrapper.length();
        return declaration >= 0 && harness.charAt(value) == '(' ? value + 1 : -1;
    }

    private static boolean suits(String code, String actual, String expected) {
        if (code.contains("/* list */") && expected.matches(".*Array\\b.*")) {
            return false;
        }
        String[] have = outline(actual);
        String[] want = outline(expected);
        for (int i = 0; i < have.length && i < want.length; i++) {
            if (have[i].equals("Nothing") || want[i].equals("Any")) {
                return true;
            }
            boolean widens = List.of("Int", "Long").contains(have[i]) && NUMBERS.contains(want[i]) && !(have[i].equals("Long") && NUMBERS.indexOf(want[i]) < 3)
                    || have[i].equals("Double") && List.of("Float", "BigDecimal").contains(want[i]);
            boolean letters = have[i].equals("String") && want[i].equals("Char");
            if (!have[i].equals(want[i]) && !widens && !letters) {
                return false;
            }
        }
        return have.length == want.length;
    }

    /** Lists the parts of a type, with one name for all sequences, one for all sets, and one for all maps. */
    private static String[] outline(String type) {
        return type.replaceAll("\\b(?:[a-z]+\\.)+|\\b(?:out|in) ", "")
                .replaceAll("\\b(\\w+)Array\\b", "Array<$1>")
                .replaceAll("\\b(?:\\w*List|Array|ArrayDeque|\\w*Collection|\\w*Iterable)\\b", "List")
                .replaceAll("\\b\\w*(Set|Map)\\b", "$1")
                .split("\\W+");
    }
}
