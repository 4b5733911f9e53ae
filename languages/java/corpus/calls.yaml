# Each driver is a class Driver, which the plain run starts.
- name: array parameters
  file: Driver.java
  source: |
    class Statistics {
        static double mean(double[] values) { return java.util.Arrays.stream(values).average().orElse(0); }
        static int trace(int[][] matrix) { return matrix[0][0] + matrix[1][1]; }
    }
  calls:
    - expression: mean([1, 2])
    - expression: trace([[1, 2], [3, 4]])
  driver: |
    class Driver {
        public static void main(String[] args) {
            System.out.println(Statistics.mean(new double[] {1, 2}) + "\n---");
            System.out.println(Statistics.trace(new int[][] {{1, 2}, {3, 4}}) + "\n---");
        }
    }
- name: overloads and a letter
  file: Driver.java
  source: |
    class Submission {
        static int kind(int n) { return 1; }
        static int kind(double n) { return 2; }
        static long count(String text, char letter) { return text.chars().filter(c -> c == letter).count(); }
    }
  calls:
    - expression: kind(1)
    - expression: kind(1.0)
    - expression: count("banana", "a")
  driver: |
    class Driver {
        public static void main(String[] args) {
            System.out.println(Submission.kind(1) + "\n---\n" + Submission.kind(1.0) + "\n---\n" + Submission.count("banana", 'a') + "\n---");
        }
    }
- name: sorts its argument
  file: Driver.java
  conventions: native
  source: |
    import java.util.*;

    class Submission {
        static List<Integer> withoutLeast(List<Integer> numbers) {
            numbers.sort(null);
            numbers.remove(0);
            return numbers;
        }
    }
  calls:
    - expression: without_least([3, 1, 2])
  driver: |
    class Driver {
        public static void main(String[] args) { System.out.println(Submission.withoutLeast(new ArrayList<>(List.of(3, 1, 2))) + "\n---"); }
    }
- name: own stack and map
  file: Driver.java
  source: |
    class Map {}

    class Stack {
        static int made;
        private int top = -1;

        Stack() { made++; }
        void push(int value) { top = value; System.out.println("stack " + made); }
        int peek() { return top; }
    }
  calls:
    - statement: stack = Stack()
    - statement: stack.push(4)
    - expression: stack.peek()
  driver: |
    class Driver {
        public static void main(String[] args) {
            Stack stack = new Stack();
            System.out.println("---");
            stack.push(4);
            System.out.println("---\n" + stack.peek() + "\n---");
        }
    }
- name: memoised in a static map
  file: Driver.java
  source: |
    import java.util.*;

    class Submission {
        static final Map<Integer, Long> KNOWN = new HashMap<>();

        static long fibonacci(int n) {
            if (!KNOWN.containsKey(n)) KNOWN.put(n, n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2));
            return KNOWN.get(n);
        }

        static int known() { return KNOWN.size(); }
    }
  calls:
    - expression: known()
    - expression: fibonacci(80)
  driver: |
    class Driver {
        public static void main(String[] args) { System.out.println(Submission.known() + "\n---\n" + Submission.fibonacci(80) + "\n---"); }
    }
- name: wrong own BigInteger
  file: Driver.java
  source: |
    class BigInteger {
        BigInteger(String digits) {}
        int signum() { return 0; }
    }
  right: |
    class BigInteger {
        private final String digits;
        BigInteger(String digits) { this.digits = digits; }
        int signum() { return digits.startsWith("-") ? -1 : 1; }
    }
  calls:
    - expression: BigInteger("-5").signum()
  driver: |
    class Driver {
        public static void main(String[] args) { System.out.println(new BigInteger("-5").signum() + "\n---"); }
    }
