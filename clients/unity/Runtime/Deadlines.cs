using System;
using TitleBout.V1;
using static TitleBout.SdkNumbers;

namespace TitleBout
{
    /// <summary>How long a call may take when nobody has set a timeout.</summary>
    internal static class Deadlines
    {
        // Each tactic but Unspecified, in both styles.
        private static readonly int MostOrders = 2 * (Enum.GetNames(typeof(Tactic)).Length - 1);

        public static double Seconds(object request) => TimeoutSeconds + request switch
        {
            SimulateBoutRequest or PlayRoundRequest => CompileSeconds,
            SimulateBoutsRequest many => CompileSeconds + (many.Bouts?.Count ?? 0) * SecondsPerBatchedBout,
            SimulateMatchupRequest matchup => CompileSeconds + AtLeastOne(matchup.Bouts) * SecondsPerCountedBout,
            AdviseRequest advice => CompileSeconds + AtLeastOne(advice.Bouts) * SecondsPerCountedBout * MostOrders,
            RunTournamentRequest { Tournament: { } run } => CompileSeconds + AtLeastOne(run.Repeat) * OneRun(run),
            ReplayTournamentBoutRequest { Tournament: { } run } => CompileSeconds + OneRun(run),
            RateFightersRequest rating => CompileSeconds + (rating.Fighters?.Count ?? 0) * SecondsPerRatedCard,
            RunWorldRequest run => CompileSeconds + SecondsPerCountedBout * AtLeastOne(run.Months) * (run.World?.Fighters?.Count ?? 0),
            ParseRosterRequest or RankRequest => ParseSeconds,
            NewWorldRequest or BookBoutRequest or EnterResultRequest or RankWorldRequest => ParseSeconds,
            _ => 0,
        };

        private static double OneRun(Tournament tournament)
        {
            double size = tournament.Entrants?.Count > 0 ? tournament.Entrants.Count : UnknownFieldSize;
            var pairs = size * (size - 1) / 2;
            var swissRounds = Math.Max(tournament.SwissRounds ?? 0, Math.Floor(Math.Log(size, 2)) + 1);
            var (matches, pairing) = tournament.Format switch
            {
                TournamentFormat.RoundRobin => (pairs, 0),
                TournamentFormat.Swiss => (swissRounds * size, swissRounds * pairs * SecondsPerSwissPair),
                TournamentFormat.Pairings => (tournament.Pairings?.Red?.Count ?? 0, 0),
                TournamentFormat.Groups => (2 * size + (tournament.Groups > 0 ? pairs / tournament.Groups.Value : size), 0),
                _ => (2 * size, 0.0),
            };
            return matches * AtLeastOne(tournament.BoutsPerPairing) * SecondsPerCountedBout + pairing;
        }

        private static int AtLeastOne(int? count) => Math.Max(count ?? 1, 1);
    }
}
