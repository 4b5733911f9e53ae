import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** What a specific check returns. */
public class EvaluationResult {
    public final boolean result;
    public final String readableExpected;
    public final String readableActual;
    public final String dslExpected;
    public final String dslActual;
    public final List<Message> messages;

    private EvaluationResult(Builder from) {
        result = from.accepted;
        readableExpected = from.expectedText;
        readableActual = from.actualText;
        dslExpected = from.expectedValue;
        dslActual = from.actualValue;
        messages = from.notes;
    }

    public static Builder builder(boolean accepted) {
        return new Builder(accepted);
    }

    /** The fields in the order in which the harness reports them. */
    Object[] flattened() {
        List<Object> fields = new ArrayList<>();
        Collections.addAll(fields, result, readableExpected, readableActual, dslExpected, dslActual);
        for (Message message : messages) {
            Collections.addAll(fields, message.description, message.format, message.permission);
        }
        return fields.toArray();
    }

    /** A note beside the test, for those who have the permission. */
    public static class Message {
        public final String description;
        public final String format;
        public final String permission;

        public Message(String text) {
            this(text, "text", null);
        }

        public Message(String text, String markup) {
            this(text, markup, null);
        }

        public Message(String text, String markup, String audience) {
            description = text;
            format = markup;
            permission = audience;
        }
    }

    /** Gathers a result. All but the verdict is optional. */
    public static class Builder {
        private final boolean accepted;
        private final List<Message> notes = new ArrayList<>();
        private String expectedText, actualText, expectedValue, actualValue;

        private Builder(boolean verdict) {
            accepted = verdict;
        }

        public Builder withReadableExpected(String text) {
            expectedText = text;
            return this;
        }

        public Builder withReadableActual(String text) {
            actualText = text;
            return this;
        }

        public Builder withDslExpected(String value) {
            expectedValue = value;
            return this;
        }

        public Builder withDslActual(String value) {
            actualValue = value;
            return this;
        }

        public Builder withMessage(Message note) {
            return withMessages(List.of(note));
        }

        public Builder withMessages(List<Message> more) {
            notes.addAll(more);
            return this;
        }

        public EvaluationResult build() {
            return new EvaluationResult(this);
        }
    }
}
