- name: shutdown hook after an exit
  source: |
    public class Submission {
        public static void main(String[] args) {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("saved")));
            System.out.println("working");
            if (args.length > 0) System.exit(4);
        }
    }
  runs: [{}, {arguments: [stop]}]
- name: uncaught handler
  source: |
    public class Submission {
        public static void main(String[] args) {
            Thread.setDefaultUncaughtExceptionHandler((thread, e) -> System.out.println(thread.getName() + ": " + e.getMessage()));
            throw new IllegalStateException("no stock");
        }
    }
  runs: [{}]
- name: threads outlive main
  source: |
    import java.util.concurrent.*;

    public class Submission {
        public static void main(String[] args) throws Exception {
            ExecutorService pool = Executors.newFixedThreadPool(1);
            System.out.println(pool.submit(() -> Thread.currentThread().getName()).get());
            pool.shutdown();
            Thread main = Thread.currentThread();
            new Thread(() -> {
                try { main.join(); } catch (InterruptedException e) { return; }
                System.out.println(Thread.currentThread().getName());
            }).start();
        }
    }
  runs: [{}]
- name: daemon and parallel stream
  source: |
    public class Submission {
        public static void main(String[] args) {
            new java.util.Timer(true).schedule(new java.util.TimerTask() { public void run() { System.out.println("late"); } }, 60_000);
            System.out.println(java.util.stream.LongStream.rangeClosed(1, 10_000).parallel().sum());
        }
    }
  runs: [{}]
- name: deep recursion and its end
  source: |
    public class Submission {
        static long sum(int n) { return n == 0 ? 0 : n + sum(n - 1); }

        public static void main(String[] args) {
            System.out.println(sum(9000));
            try { sum(-1); } catch (StackOverflowError e) { System.out.println("too deep"); }
        }
    }
  runs: [{}]
- name: locale zone and properties
  source: |
    import java.util.*;

    public class Submission {
        public static void main(String[] args) {
            System.out.println(System.getProperty("mode") + " " + TimeZone.getDefault().getID().equals("Asia/Tokyo"));
            System.setProperty("mode", "used");
            TimeZone.setDefault(TimeZone.getTimeZone("Asia/Tokyo"));
            Locale.setDefault(Locale.GERMANY);
            System.out.printf("%,.2f%n", 1234.5);
        }
    }
  runs: [{}]
- name: prints what it catches
  source: |
    public class Submission {
        static class Cat {}
        static class Dog {}

        public static void main(String[] args) {
            Object pet = new Cat();
            try { Dog dog = (Dog) pet; } catch (ClassCastException e) { System.out.println(e.getMessage()); }
            try { args[0].length(); } catch (RuntimeException e) { System.out.println(e); }
            try { String none = null; none.length(); } catch (NullPointerException e) { System.out.println(e.getMessage()); }
            assert false : "assertions are off";
        }
    }
  runs: [{}]
- name: failing static initialiser
  source: |
    public class Submission {
        static { System.out.println("loading"); }
        static int size = Integer.parseInt("ten");

        public static void main(String[] args) { System.out.println(size); }
    }
  runs: [{}]
- name: wrong exit code
  source: |
    public class Submission {
        public static void main(String[] args) { System.err.println("usage"); }
    }
  right: |
    public class Submission {
        public static void main(String[] args) { System.err.println("usage"); System.exit(2); }
    }
  runs: [{}]
