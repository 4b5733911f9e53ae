import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.math.BigInteger;
import java.util.*;
import java.util.stream.Collectors;

/** Compiling and running this loads the classes that most submissions need, for the archive. */
public class Sample {
    record Point(int x, double y) {}

    enum Side { LEFT, RIGHT }

    public static void main(String[] arguments) throws Exception {
        new BufferedReader(new InputStreamReader(System.in)).readLine();
        List<Point> points = new ArrayList<>();
        try (Scanner in = new Scanner("1 2.5\nend")) {
            points.add(new Point(in.nextInt(), in.nextDouble()));
            in.nextLine();
        } catch (IllegalStateException | NoSuchElementException e) {
            e.printStackTrace();
        }
        points.sort(Comparator.comparing(Point::x));
        Map<Side, String> names = new TreeMap<>();
        for (Side side : Side.values()) {
            var name = switch (side) {
                case LEFT -> points.stream().map(point -> "at " + point).collect(Collectors.joining(", "));
                default -> BigInteger.TEN.pow(30).toString();
            };
            names.put(side, name);
        }
        System.out.printf("%s %d %.2f%n", names, Set.of(1, 2).size(), Math.PI);
        Sample.class.getDeclaredConstructor().newInstance();
    }
}
