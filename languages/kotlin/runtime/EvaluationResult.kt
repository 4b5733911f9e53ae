/** What a specific check returns. */
class EvaluationResult private constructor(
    val result: Boolean,
    val readableExpected: String?,
    val readableActual: String?,
    val dslExpected: String?,
    val dslActual: String?,
    val messages: List<Message>,
) {
    /** A note beside the test, for those who have the permission. */
    class Message(val description: String, val format: String = "text", val permission: String? = null)

    /** Gathers a result. All but the verdict is optional. */
    class Builder(
        private val result: Boolean,
        private var readableActual: String? = null,
        private var readableExpected: String? = null,
        private var dslActual: String? = null,
        private var dslExpected: String? = null,
    ) {
        private val notes = ArrayList<Message>()

        fun withReadableActual(readableActual: String?) = also { it.readableActual = readableActual }

        fun withReadableExpected(readableExpected: String?) = also { it.readableExpected = readableExpected }

        fun withDslActual(dslActual: String?) = also { it.dslActual = dslActual }

        fun withDslExpected(dslExpected: String?) = also { it.dslExpected = dslExpected }

        fun withMessage(message: Message) = also { notes.add(message) }

        fun withMessages(messages: List<Message>) = also { notes.addAll(messages) }

        fun build() = EvaluationResult(result, readableExpected, readableActual, dslExpected, dslActual, notes)
    }

    /** The fields in the order in which the harness reports them. */
    internal fun flattened(): Array<Any?> {
        val fields = arrayListOf<Any?>(result, readableExpected, readableActual, dslExpected, dslActual)
        for (message in messages) {
            fields.addAll(listOf(message.description, message.format, message.permission))
        }
        return fields.toArray()
    }
}
