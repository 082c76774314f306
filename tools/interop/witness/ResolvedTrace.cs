// A trace converted to TraceEvent's indexed form, the only one in which it names frames. The
// index is a temporary file that goes when this is disposed.
using Microsoft.Diagnostics.Tracing;
using Microsoft.Diagnostics.Tracing.Etlx;
using Microsoft.Diagnostics.Tracing.Stacks;

namespace Witness;

sealed class ResolvedTrace : IDisposable
{
    readonly string index = Path.Combine(Path.GetTempPath(), $"witness-{Guid.NewGuid():N}.etlx");
    readonly Dictionary<CallStackIndex, string> physicalStacks = [];

    public TraceLog Log { get; }
    public MutableTraceEventStackSource Stacks { get; }
    public long Lost { get; private set; }

    public ResolvedTrace(string trace)
    {
        TraceLog.CreateFromEventPipeDataFile(trace, index, new TraceLogOptions
        {
            KeepAllEvents = true,
            MaxEventCount = int.MaxValue,
            ConversionLog = TextWriter.Null,
            OnLostEvents = (_, lost, _) => Lost = lost,
        });
        Log = new TraceLog(index);
        Stacks = new MutableTraceEventStackSource(Log);
    }

    public Place PlaceOf(TraceEvent data)
    {
        CallStackIndex stack = data.CallStackIndex();
        if (!physicalStacks.TryGetValue(stack, out string? text))
            physicalStacks[stack] = text = Profile.Stack(Frames(stack).Reverse());
        return new Place(data.ProcessID, data.ThreadID, text);
    }

    public Place PlaceOf(TraceEvent data, StackSourceCallStackIndex stitched) =>
        new(data.ProcessID, data.ThreadID, Profile.Stack(Frames(stitched).Reverse()));

    public void Dispose()
    {
        Log.Dispose();
        File.Delete(index);
    }

    IEnumerable<string> Frames(CallStackIndex stack)
    {
        for (; stack != CallStackIndex.Invalid; stack = Log.CallStacks.Caller(stack))
            yield return Stacks.GetFrameName(Stacks.GetFrameIndex(Log.CallStacks.CodeAddressIndex(stack)), false);
    }

    // Leaves out what stands for no code: the process, the thread and the marks between tasks.
    IEnumerable<string> Frames(StackSourceCallStackIndex stack)
    {
        for (; stack != StackSourceCallStackIndex.Invalid; stack = Stacks.GetCallerIndex(stack))
        {
            StackSourceFrameIndex frame = Stacks.GetFrameIndex(stack);
            if (Stacks.GetFrameCodeAddress(frame) != CodeAddressIndex.Invalid)
                yield return Stacks.GetFrameName(frame, false);
        }
    }
}
