- name: package line
  file: be/school/Greeter.java
  source: |
    package be.school;

    public class Greeter {
        static class Missing extends Exception {}

        public static void main(String... names) {
            System.out.println(names.length == 0 ? new Missing() : "Hello, " + String.join(" and ", names));
        }
    }
  runs: [{}, {arguments: [Ann, "Bo Li"]}]
- name: main after a helper with a main
  file: Shop.java
  source: |
    class Basket {
        int remainder;
        public static void main(String[] args) { System.out.println("a test of Basket"); }
    }

    public final class Shop {
        public static void main(String[] args) { System.out.println("shop " + new Basket().remainder); }
    }
  runs: [{}]
- name: main in an enum
  file: Day.java
  source: |
    public enum Day {
        MONDAY, SUNDAY;

        public static void main(String[] args) {
            System.out.println(switch (valueOf(args[0])) {
                case MONDAY -> "work";
                case SUNDAY -> "rest";
            });
        }
    }
  runs: [{arguments: [SUNDAY]}]
- name: supplied package
  files:
    geo/Shape.java: "package geo;\npublic interface Shape { double area(); }\n"
    geo/flat/Circle.java: "package geo.flat;\npublic record Circle(double r) implements geo.Shape { public double area() { return 3 * r * r; } }\n"
  source: |
    import geo.*;
    import geo.flat.Circle;

    public class Submission {
        public static void main(String[] args) {
            Shape shape = new Circle(2);
            System.out.println(shape + " " + shape.area());
        }
    }
  runs: [{}]
- name: classes named as ours
  source: |
    class Harness { static int runs; }
    class Loader {}
    class Json {}
    class Program {}
    class Terms {}
    class TestedContexts {}

    public class Submission {
        public static void main(String[] args) { System.out.println(++Harness.runs + " " + new Json().getClass()); }
    }
  runs: [{}]
- name: static context
  source: |
    public class Submission {
        String greeting = "hi";
        public static void main(String[] args) { System.out.println(greeting); }
    }
  right: |
    public class Submission {
        public static void main(String[] args) { System.out.println("hi"); }
    }
  runs: [{}]
