// What a specific check returns.
namespace Tested;

public record Message(string Description, string Format = "text", string? Permission = null);

public record EvaluationResult(
    bool Result,
    string? ReadableExpected = null,
    string? ReadableActual = null,
    System.Collections.Generic.List<Message>? Messages = null,
    string? DslExpected = null,
    string? DslActual = null)
{
    public System.Collections.Generic.List<Message> Messages { get; init; } = Messages ?? new();
}
