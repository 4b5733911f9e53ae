import static org.junit.jupiter.api.Assertions.*;

import java.util.List;
import org.junit.jupiter.api.Test;

class MeanTest {
    @Test
    void whole() {
        assertEquals(2, Submission.mean(List.of(1, 3)));
    }

    @Test
    void half() {
        assertEquals(1.5, Submission.mean(List.of(1, 2)));
    }

    @Test
    void empty() {
        assertThrows(RuntimeException.class, () -> Submission.mean(List.of()));
    }
}
