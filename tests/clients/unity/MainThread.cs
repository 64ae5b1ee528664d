using System;
using System.Collections.Concurrent;
using System.Threading;

/// <summary>Runs continuations on one thread, a frame at a time, as Unity does.</summary>
internal sealed class MainThread : SynchronizationContext
{
    private readonly ConcurrentQueue<Action> posted = new();
    private int asyncVoids;

    public bool IsBusy => asyncVoids > 0;

    public override void OperationStarted() => asyncVoids++;

    public override void OperationCompleted() => asyncVoids--;

    public override void Post(SendOrPostCallback work, object state) => posted.Enqueue(() => work(state));

    public void RunWhile(Func<bool> unfinished)
    {
        while (unfinished())
        {
            for (var due = posted.Count; due > 0 && posted.TryDequeue(out var work); due--) work();
            Thread.Sleep(1);
        }
    }
}
