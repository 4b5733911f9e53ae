package tested;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** A resident's side of the protocol. */
public final class Server {
    /** What a resident does for one request. */
    public interface Work {
        /** Returns the exit code, or DECLINE. If it throws, the process ends, since what it has loaded may be damaged. */
        int run(List<String> words) throws Exception;
    }

    /** Leaves a job to the plain command. */
    public static final int DECLINE = -1;

    private Server() {}

    /** Serves requests on a stack of some bytes, which should be a fraction of the plain command's. */
    public static void serve(long stack, Work work) {
        new Thread(null, () -> {
            try {
                answerAll(work);
            } catch (Throwable failure) {
                System.err.println(failure);
            } finally {
                Runtime.getRuntime().halt(1);
            }
        }, "resident", stack).start();
    }

    /** Returns the words that follow one of them. */
    public static List<String> after(String word, List<String> words) {
        if (!words.contains(word)) {
            throw new IllegalArgumentException("the request lacks " + word);
        }
        return words.subList(words.indexOf(word) + 1, words.size());
    }

    private static void answerAll(Work work) throws Exception {
        try (OutputStream answers = new FileOutputStream("/dev/fd/3"); InputStream requests = new BufferedInputStream(new FileInputStream("/dev/fd/4"))) {
            answers.write("ready\n".getBytes(StandardCharsets.UTF_8));
            for (List<String> words = nextRequest(requests); !words.isEmpty(); words = nextRequest(requests)) {
                int code = work.run(words);
                System.out.flush();
                System.err.flush();
                answers.write((code == DECLINE ? "decline\n" : "exit " + code + "\n").getBytes(StandardCharsets.UTF_8));
            }
        }
    }

    private static List<String> nextRequest(InputStream requests) throws IOException {
        List<String> words = new ArrayList<>();
        for (String word = nextWord(requests); !word.isEmpty(); word = nextWord(requests)) {
            words.add(word);
        }
        return words;
    }

    private static String nextWord(InputStream requests) throws IOException {
        ByteArrayOutputStream word = new ByteArrayOutputStream();
        for (int next = requests.read(); next > 0; next = requests.read()) {
            word.write(next);
        }
        return word.toString(StandardCharsets.UTF_8);
    }
}
