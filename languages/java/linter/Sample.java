import java.util.*;

// Checkstyle lints this once, so that the classes that it loads for common constructs and remarks get into the archive.
public class Sample {
    public static void main(String[] args) {
        List<String> words = new ArrayList<>();
        for (int i=0; i < 3; i++) words.add("word" + i);
        words.forEach(word -> System.out.println(word));
    }
}
