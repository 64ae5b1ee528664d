using System;
using System.Diagnostics;
using static TitleBout.SdkNumbers;

namespace TitleBout
{
    /// <summary>The time that one call has for all its attempts, and when to try again.</summary>
    internal sealed class Attempts
    {
        private readonly Stopwatch clock = Stopwatch.StartNew();
        private readonly double deadline;
        private readonly double patience;
        private double lastTry = double.PositiveInfinity;
        private double backoff = FirstPauseSeconds;

        public Attempts(object request, TimeSpan? timeout)
        {
            deadline = Math.Min(timeout?.TotalSeconds ?? Deadlines.Seconds(request), LongestTimeoutSeconds);
            // A tournament may be allowed hours, which are not for waiting on an absent server.
            patience = timeout?.TotalSeconds ?? TimeoutSeconds + CompileSeconds;
        }

        public TimeSpan Left => TimeSpan.FromSeconds(Math.Max(deadline - clock.Elapsed.TotalSeconds, 0));

        /// <summary>Ends a run of failures, as when a stream moves on.</summary>
        public void Succeeded() => (lastTry, backoff) = (double.PositiveInfinity, FirstPauseSeconds);

        // A stopping server cancels the calls that it has accepted but not begun.
        public static bool IsPassing(TitleBoutException error) =>
            error.Code is StatusCode.Unavailable or StatusCode.Cancelled
                ? error.Reason != "CLUSTER_FAILED"
                : error.Reason == "OVERLOADED";

        /// <summary>How long to wait before the next attempt, or null to give up.</summary>
        public TimeSpan? PauseAfter(TitleBoutException error)
        {
            var now = clock.Elapsed.TotalSeconds;
            lastTry = Math.Min(lastTry, now + patience);
            // An attempt with no time to fail by itself would hide the cause behind the deadline.
            var spare = Math.Min(deadline, lastTry) - now - 2 * FirstPauseSeconds;
            var asked = Math.Max(error.RetryAfter?.TotalSeconds ?? 0, 0);
            if (!IsPassing(error) || spare <= asked) return null;
            var pause = backoff * (1 + Seeds.Fraction()) / 2;
            backoff = Math.Min(2 * backoff, LongestPauseSeconds);
            return TimeSpan.FromSeconds(Math.Min(asked + pause, spare));
        }
    }
}
