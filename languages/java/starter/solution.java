public class Submission {
    public static String greet(String name) {
        return "Hello, " + name + "!";
    }
}
