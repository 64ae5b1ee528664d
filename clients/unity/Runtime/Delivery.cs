using System;
using System.Collections.Generic;
using TitleBout.V1;

namespace TitleBout
{
    /// <summary>
    /// Joins the attempts at a tournament into one stream, in which nothing comes twice. It remembers
    /// messages as text, since the caller may change those that it is given.
    /// </summary>
    internal sealed class Delivery
    {
        private readonly RunTournamentRequest request;
        private readonly Items bouts = new(), matches = new(), standings = new();
        private string start;
        private long progress = -1;

        /// <summary>The request has its seed, and is this object's to change.</summary>
        public Delivery(RunTournamentRequest request) => this.request = request;

        public bool IsFinished { get; private set; }

        /// <summary>Begins an attempt, and gives its request.</summary>
        public RunTournamentRequest Begin()
        {
            foreach (var items in new[] { bouts, matches, standings }) items.Begin();
            return request;
        }

        /// <summary>Removes from an update what was delivered before, and says whether any is left.</summary>
        public bool IsNews(RunTournamentResponse update)
        {
            if (update.Start != null) return IsFirst(update.Start);
            if (update.Bouts != null) return bouts.KeepNew(update.Bouts.Bouts);
            if (update.Matches != null) return matches.KeepNew(update.Matches.Matches);
            if (update.Standings != null) return standings.KeepNew(update.Standings.Standings);
            if (update.Progress != null)
            {
                if (update.Progress.Bouts <= progress) return false;
                progress = update.Progress.Bouts;
            }
            if (update.Summary != null)
            {
                if (bouts.IsBehind || matches.IsBehind || standings.IsBehind) throw Changed();
                IsFinished = true;
            }
            return true;
        }

        private bool IsFirst(TournamentStart given)
        {
            var text = MessageJson.Write(given);
            if (start != null) return text == start ? false : throw Changed();
            start = text;
            if (given.Tournament != null && request.Tournament is { } asked)
            {
                // Pins the defaults and the fingerprint, which a restarted server may not share.
                var pinned = request.Tournament = MessageJson.Copy(given.Tournament);
                // The server's roster is not sent back, so that the next start shows it again.
                (pinned.Entrants, pinned.Pairings, pinned.Deck) = (asked.Entrants, asked.Pairings, asked.Deck ?? pinned.Deck);
            }
            return true;
        }

        private static TitleBoutException Changed() =>
            new(StatusCode.Aborted, "The tournament was run again after a failure, and differs; has the roster changed?")
            {
                Reason = "TOURNAMENT_CHANGED",
            };

        /// <summary>One of the stream's lists, which each attempt may split differently.</summary>
        private sealed class Items
        {
            private long delivered, toSkip;
            private string last;

            public bool IsBehind => toSkip > 0;

            public void Begin() => toSkip = delivered;

            public bool KeepNew<T>(List<T> items)
            {
                var skipped = (int)Math.Min(toSkip, items.Count);
                toSkip -= skipped;
                if (skipped > 0 && !IsBehind && MessageJson.Write(items[skipped - 1]) != last) throw Changed();
                items.RemoveRange(0, skipped);
                if (items.Count == 0) return false;
                delivered += items.Count;
                last = MessageJson.Write(items[items.Count - 1]);
                return true;
            }
        }
    }
}
