- name: scanner with prompts
  file: Main.java
  source: |
    import java.util.Scanner;

    public class Main {
        public static void main(String[] args) {
            try (Scanner in = new Scanner(System.in)) {
                System.out.print("Age: ");
                int age = in.nextInt();
                in.nextLine();
                System.out.printf("%s is %d, or %.1f decades%n", in.nextLine(), age, age / 10.0);
            }
        }
    }
  runs: [{stdin: "19\nAnn Lee\nunread\n"}, {stdin: "x\n"}]
- name: static reader to the end
  source: |
    import java.io.*;
    import java.util.*;

    public class Submission {
        static final BufferedReader IN = new BufferedReader(new InputStreamReader(System.in));
        static final Map<String, Integer> COUNTS = new TreeMap<>();

        public static void main(String[] args) throws IOException {
            for (String line; (line = IN.readLine()) != null; ) {
                for (StringTokenizer words = new StringTokenizer(line); words.hasMoreTokens(); ) COUNTS.merge(words.nextToken(), 1, Integer::sum);
            }
            System.out.println(COUNTS);
        }
    }
  runs: [{stdin: "a b\nb\n"}, {}]
- name: file descriptors
  source: |
    import java.io.*;

    public class Submission {
        public static void main(String[] args) throws IOException {
            try (var in = new DataInputStream(new FileInputStream(FileDescriptor.in)); var out = new PrintWriter(new FileOutputStream(FileDescriptor.out))) {
                int bytes = 0;
                while (in.read() >= 0) bytes++;
                out.println(bytes);
            }
        }
    }
  runs: [{stdin: "abc\n"}]
- name: reads dev stdin
  source: |
    import java.nio.file.*;

    public class Submission {
        public static void main(String[] args) throws Exception {
            Files.readAllLines(Path.of("/dev/stdin")).forEach(line -> System.out.println(new StringBuilder(line).reverse()));
        }
    }
  runs: [{stdin: "abc\nde\n"}]
- name: captures its own output
  source: |
    import java.io.*;

    public class Submission {
        public static void main(String[] args) throws IOException {
            System.out.println(new String(System.in.readAllBytes()).strip());
            System.setIn(new ByteArrayInputStream("own".getBytes()));
            System.out.close();
            System.setOut(new PrintStream(new ByteArrayOutputStream()));
            System.out.println("lost");
        }
    }
  runs: [{stdin: "given\n"}]
- name: reads and writes files
  files: {scores.csv: "ann,7\nbo,9\n"}
  source: |
    import java.io.*;
    import java.nio.file.*;

    public class Submission {
        public static void main(String[] args) throws IOException {
            try (var lines = Files.lines(Path.of(args[0])); var out = new PrintWriter("total.txt")) {
                out.println(lines.mapToInt(line -> Integer.parseInt(line.split(",")[1])).sum());
            }
            System.out.print(Files.readString(Path.of("total.txt")));
        }
    }
  runs: [{arguments: [scores.csv]}, {arguments: [absent.csv]}]
- name: forgets to flush
  source: |
    public class Submission {
        public static void main(String[] args) {
            new java.io.PrintWriter(System.out).println("done");
        }
    }
  right: |
    public class Submission {
        public static void main(String[] args) {
            new java.io.PrintWriter(System.out, true).println("done");
        }
    }
  runs: [{}]
