using System;
using System.Linq;
using System.Security.Cryptography;
using TitleBout.V1;

namespace TitleBout
{
    /// <summary>Picks the seeds that the server would, so that a retry cannot change a result.</summary>
    internal static class Seeds
    {
        // Not UnityEngine.Random, which a game may have seeded for itself.
        private static readonly RandomNumberGenerator Source = RandomNumberGenerator.Create();

        /// <summary>The request with its seeds. The caller's objects stay as they are.</summary>
        public static object Filled(object request) => request switch
        {
            ResolveRequest one => Changed(one, copy => Fill(copy.Check)),
            ResolveBatchRequest many => Changed(many, copy => copy.Checks.ForEach(Fill)),
            SimulateBoutRequest one => Changed(one, Fill),
            SimulateBoutsRequest many => Changed(many, copy => copy.Bouts.ForEach(Fill)),
            SimulateMatchupRequest { Seed: null } matchup => Changed(matchup, copy => copy.Seed = New()),
            AdviseRequest { Seed: null } advice => Changed(advice, copy => copy.Seed = New()),
            GenerateFightersRequest { Seed: null } cards => Changed(cards, copy => copy.Seed = New()),
            NewWorldRequest { Seed: null } world => Changed(world, copy => copy.Seed = New()),
            RunTournamentRequest { Tournament: { Seed: null } } run =>
                Changed(run, copy => copy.Tournament.Seed = New()),
            // The server draws a hosted game's luck, and gives the same game for the same id.
            CreateGameRequest { RequestId: null or "" } game => Changed(game, copy => copy.RequestId = $"{New()}-{New()}"),
            _ => request,
        };

        /// <summary>A random number from 0 up to 1.</summary>
        public static double Fraction() => New() / (double)(1UL << SdkNumbers.SeedBits);

        private static ulong New()
        {
            var bytes = new byte[sizeof(ulong)];
            lock (Source) Source.GetBytes(bytes);
            return BitConverter.ToUInt64(bytes, 0) >> (64 - SdkNumbers.SeedBits);
        }

        private static T Changed<T>(T request, Action<T> change) where T : class
        {
            var copy = MessageJson.Copy(request);
            change(copy);
            return copy;
        }

        private static void Fill(Check check)
        {
            if (check is { Seed: null, Manual: false, Cards: { Count: 0 } }) check.Seed = New();
        }

        private static void Fill(SimulateBoutRequest bout)
        {
            // An index names a bout of an earlier matchup, so a new seed would hide a mistake.
            if (bout is { Seed: null, Resume: null, Index: null, Manual: false, Cards: { Count: 0 } }
                && bout.Orders.All(orders => orders?.Seed == null))
                bout.Seed = New();
        }
    }
}
