// The solution to the conformance suite; see docs/pack-kit.md.
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Scanner;
import java.util.Set;

public class Submission {
    static final String GREETING = "hello";
    private static final Scanner IN = new Scanner(System.in);
    private static int count;

    public static void main(String[] arguments) throws IOException {
        switch (arguments.length == 0 ? "" : arguments[0]) {
            case "list" -> List.of(arguments).subList(1, arguments.length).forEach(Submission::writeText);
            case "copy" -> System.in.transferTo(System.out);
            case "count" -> writeCount();
            case "exit" -> exitNow();
            default -> { }
        }
    }

    static void writeText(String text) { System.out.println(text); }
    static void writeError(String text) { System.err.println(text); }
    static void writeCount() { System.out.println(++count); }
    static void writeFileLine(String name) throws IOException { writeText(Files.readAllLines(Path.of(name)).get(0)); }
    static void copyLine() { writeText(IN.nextLine()); }
    static void askLine(String prompt) { System.out.print(prompt); copyLine(); }
    static void raiseError(String text) { throw new IllegalStateException(text); }
    static String joinTexts(String left, String right) { return left + right; }
    static int difference(int left, int right) { return left - right; }
    static String greet() { return greet("world"); }
    static String greet(String name) { return "hello " + name; }

    static void exitNow() {
        writeText("leaving");
        System.exit(3);
    }

    static int echoInteger(int value) { return value; }
    static byte echoInt8(byte value) { return value; }
    static short echoInt16(short value) { return value; }
    static int echoInt32(int value) { return value; }
    static long echoInt64(long value) { return value; }
    static short echoUint8(short value) { return value; }
    static int echoUint16(int value) { return value; }
    static long echoUint32(long value) { return value; }
    static BigInteger echoUint64(BigInteger value) { return value; }
    static BigInteger echoBigint(BigInteger value) { return value; }
    static double echoReal(double value) { return value; }
    static float echoSinglePrecision(float value) { return value; }
    static double echoDoublePrecision(double value) { return value; }
    static BigDecimal echoDoubleExtended(BigDecimal value) { return value; }
    static BigDecimal echoFixedPrecision(BigDecimal value) { return value; }
    static String echoText(String value) { return value; }
    static String echoString(String value) { return value; }
    static char echoChar(char value) { return value; }
    static boolean echoBoolean(boolean value) { return value; }
    static Object echoNothing(Object value) { return value; }
    static Object echoNull(Object value) { return value; }
    static Object echoUndefined(Object value) { return value; }
    static List<Integer> echoSequence(List<Integer> value) { return value; }
    static List<Integer> echoList(List<Integer> value) { return value; }
    static List<Integer> echoTuple(List<Integer> value) { return value; }
    static int[] echoArray(int[] value) { return value; }
    static Set<Integer> echoSet(Set<Integer> value) { return value; }
    static Map<String, Integer> echoMap(Map<String, Integer> value) { return value; }
    static Map<String, Integer> echoDictionary(Map<String, Integer> value) { return value; }
    static Map<String, Integer> echoObject(Map<String, Integer> value) { return value; }
    static List<List<Integer>> echoNested(List<List<Integer>> value) { return value; }
    static Map<String, List<Double>> echoTable(Map<String, List<Double>> value) { return value; }
    static Object echoAny(Object value) { return value; }
    static List<Object> echoMixed(List<Object> value) { return value; }
}

class Tally {
    int total;

    Tally(int total) { this.total = total; }

    int add(int amount) { return total += amount; }
}
