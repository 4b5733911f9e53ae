- name: records and streams
  source: |
    import java.util.*;
    import java.util.stream.*;

    public class Submission {
        record Student(String name, int year, double mark) {}

        public static void main(String[] args) {
            List<Student> all = List.of(new Student("Ann", 1, 7), new Student("Bo", 2, 9), new Student("Cy", 1, 8));
            System.out.println(all.stream().collect(Collectors.groupingBy(Student::year, Collectors.averagingDouble(Student::mark))));
            System.out.println(all.stream().max(Comparator.comparing(Student::mark)).orElseThrow());
        }
    }
  runs: [{}]
- name: numbers dates and patterns
  source: |
    import java.math.*;
    import java.time.*;
    import java.util.Random;
    import java.util.regex.Pattern;

    public class Submission {
        public static void main(String[] args) {
            System.out.println(BigInteger.TWO.pow(100) + " " + new BigDecimal("2.675").setScale(2, RoundingMode.HALF_EVEN));
            System.out.println(LocalDate.of(2024, 2, 28).plusDays(2).getDayOfWeek() + " " + new Random(7).nextInt(100));
            Pattern.compile("\\d+").matcher("""
                room 12, floor 3""").results().forEach(match -> System.out.println(match.group()));
        }
    }
  runs: [{}]
- name: serialises its own class
  source: |
    import java.io.*;

    public class Submission {
        record Note(String text) implements Serializable {}

        public static void main(String[] args) throws Exception {
            try (var out = new ObjectOutputStream(new FileOutputStream("note.bin"))) { out.writeObject(new Note("hi")); }
            try (var in = new ObjectInputStream(new FileInputStream("note.bin"))) { System.out.println((Note) in.readObject()); }
            System.out.println(Class.forName("Submission$Note").getRecordComponents()[0].getName());
        }
    }
  runs: [{}]
- name: sealed shapes and a queue
  source: |
    import java.util.*;

    public class Submission {
        sealed interface Job permits Print, Scan {}
        record Print(int pages) implements Job {}
        record Scan() implements Job {}

        public static void main(String[] args) {
            Queue<Job> jobs = new PriorityQueue<>(Comparator.comparing(Object::toString));
            Collections.addAll(jobs, new Scan(), new Print(3));
            while (!jobs.isEmpty()) System.out.println(jobs.poll() instanceof Print print ? print.pages() : 0);
        }
    }
  runs: [{}]
- name: integer division
  source: |
    public class Submission {
        public static void main(String[] args) { System.out.println((double) (Integer.parseInt(args[0]) / 2)); }
    }
  right: |
    public class Submission {
        public static void main(String[] args) { System.out.println(Integer.parseInt(args[0]) / 2.0); }
    }
  runs: [{arguments: ["5"]}]
