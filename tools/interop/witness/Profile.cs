// A golden's rows, summed as they are added and written sorted, one a line.
using System.Text;
using System.Text.Encodings.Web;
using System.Text.Json;

namespace Witness;

/// <summary>Where an event happened. The stack is the JSON array that <see cref="Profile.Stack"/> gives.</summary>
readonly record struct Place(int Process, int Thread, string Stack)
{
    public override string ToString() =>
        $"\"process\": {(uint)Process}, \"thread\": {(uint)Thread}, \"stack\": {Stack}";
}

/// <summary>The state is null for a sample of the Universal provider, which does not give one.</summary>
readonly record struct Sample(string? State, Place Place);

readonly record struct Allocation(string Heap, string Type, string Basis, Place Place);

sealed class Profile(long events, long lost)
{
    static readonly JsonSerializerOptions Readable = new() { Encoder = JavaScriptEncoder.UnsafeRelaxedJsonEscaping };

    // A view that is null is left out, which tells a reader that it was not looked for.
    public Dictionary<Sample, long>? Samples { get; init; }
    public Dictionary<Sample, long>? Async { get; init; }
    public Dictionary<Allocation, (long Events, double Bytes)>? Allocations { get; init; }

    public static string Stack(IEnumerable<string> rootFirst) => $"[{string.Join(", ", rootFirst.Select(Quote))}]";

    public void Write(TextWriter output)
    {
        output.Write("{\n  \"format\": \"tracesmith-profile\",\n  \"version\": 1,\n");
        output.Write($"  \"trace\": {{\"events\": {events}, \"lost\": {lost}}}");
        WriteView(output, "samples", Samples?.Select(row => Row(row.Key, row.Value)));
        WriteView(output, "async", Async?.Select(row => Row(row.Key, row.Value)));
        WriteView(output, "allocations", Allocations?.Select(row => Row(row.Key, row.Value.Events, row.Value.Bytes)));
        output.Write("\n}\n");
    }

    static void WriteView(TextWriter output, string name, IEnumerable<string>? rows)
    {
        if (rows is null)
            return;
        string lines = string.Join(",", rows.Order(StringComparer.Ordinal).Select(row => "\n    " + row));
        output.Write($",\n  \"{name}\": [{lines}{(lines == "" ? "" : "\n  ")}]");
    }

    static string Row(Sample sample, long count) =>
        $"{{\"count\": {count}, {(sample.State is null ? "" : $"\"state\": \"{sample.State}\", ")}{sample.Place}}}";

    static string Row(Allocation allocation, long count, double bytes) =>
        $"{{\"heap\": \"{allocation.Heap}\", \"type\": {Quote(allocation.Type)}, \"basis\": \"{allocation.Basis}\", " +
        $"\"events\": {count}, \"bytes\": {bytes:F0}, {allocation.Place}}}";

    // The trip through UTF-8 turns a lone surrogate, which JSON readers refuse, into U+FFFD.
    static string Quote(string text) =>
        JsonSerializer.Serialize(Encoding.UTF8.GetString(Encoding.UTF8.GetBytes(text)), Readable);
}
