using System;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using TitleBout.V1;
using static TitleBout.SdkNumbers;

namespace TitleBout
{
    // The methods that make as many calls as a job needs. Each works on a copy of its request.
    public sealed partial class Client
    {
        /// <summary>Resolves any number of checks, in order. A faulty one fails alone.</summary>
        public async Task<ResolveBatchResponse> ResolveAllAsync(
            ResolveBatchRequest request, CancellationToken cancellationToken = default)
        {
            var copy = Copy(request);
            var checks = copy.Checks;
            var replies = await Pieces.SendAsync(
                checks.Count, DefaultBatch, copy,
                (start, count) => copy.Checks = checks.GetRange(start, count),
                () => ResolveBatchAsync(copy, cancellationToken),
                error => new() { Results = { new() { Error = error } } });
            return new() { Results = replies.SelectMany(reply => reply.Results).ToList() };
        }

        /// <summary>Fights any number of bouts, in order. A faulty one fails alone.</summary>
        public async Task<SimulateBoutsResponse> SimulateAllBoutsAsync(
            SimulateBoutsRequest request, CancellationToken cancellationToken = default)
        {
            var copy = Copy(request);
            var bouts = copy.Bouts;
            var replies = await Pieces.SendAsync(
                bouts.Count, DefaultBatch, copy,
                (start, count) => copy.Bouts = bouts.GetRange(start, count),
                () => SimulateBoutsAsync(copy, cancellationToken),
                error => new() { Results = { new() { Error = error } } });
            return new() { Results = replies.SelectMany(reply => reply.Results).ToList() };
        }

        /// <summary>Reads one chart for any number of rolls.</summary>
        public async Task<LookUpResponse> LookUpAllAsync(
            LookUpRequest request, CancellationToken cancellationToken = default)
        {
            var copy = Copy(request);
            var (rolls, columns) = (copy.Rolls, copy.Columns);
            if (columns.Length > 0 && columns.Length != rolls.Length)
            {
                var fault = $"must have one index for each of {rolls.Length} rolls, not {columns.Length}";
                throw new TitleBoutException(StatusCode.InvalidArgument, $"columns: {fault}")
                {
                    Reason = "WRONG_LENGTH",
                    Violations = new[] { new Violation { Field = "columns", Description = fault, Reason = "WRONG_LENGTH" } },
                };
            }
            var replies = await Pieces.SendAsync(
                rolls.Length, DefaultLookUps, copy,
                (start, count) =>
                {
                    copy.Rolls = new ArraySegment<byte>(rolls, start, count).ToArray();
                    if (columns.Length > 0) copy.Columns = new ArraySegment<byte>(columns, start, count).ToArray();
                },
                () => LookUpAsync(copy, cancellationToken));
            replies[0].Rows = replies.SelectMany(reply => reply.Rows).ToArray();
            return replies[0];
        }

        /// <summary>Lists the server's roster, from the request's offset to its end.</summary>
        public async Task<ListFightersResponse> ListAllFightersAsync(
            ListFightersRequest request, CancellationToken cancellationToken = default)
        {
            var copy = Copy(request);
            var whole = await ListFightersAsync(copy, cancellationToken);
            while ((copy.Offset = whole.NextOffset) != 0)
            {
                var page = await ListFightersAsync(copy, cancellationToken);
                whole.Fighters.AddRange(page.Fighters);
                whole.NextOffset = page.NextOffset;
            }
            return whole;
        }

        /// <summary>Reads a roster file, with its fighters from the request's offset to its end.</summary>
        public async Task<ParseRosterResponse> ParseWholeRosterAsync(
            ParseRosterRequest request, CancellationToken cancellationToken = default)
        {
            var copy = Copy(request);
            var whole = await ParseRosterAsync(copy, cancellationToken);
            while ((copy.Offset = whole.NextOffset) != 0)
            {
                var page = await ParseRosterAsync(copy, cancellationToken);
                whole.Fighters.AddRange(page.Fighters);
                whole.NextOffset = page.NextOffset;
            }
            return whole;
        }

        /// <summary>Runs a tournament, and resumes it after a passing failure. Nothing comes twice.</summary>
        public async Task RunWholeTournamentAsync(
            RunTournamentRequest request, Action<RunTournamentResponse> onUpdate,
            CancellationToken cancellationToken = default)
        {
            if (onUpdate == null) throw new ArgumentNullException(nameof(onUpdate));
            var url = new Uri(address, "titlebout.v1.TournamentService/RunTournament");
            var delivery = new Delivery((RunTournamentRequest)Seeds.Filled(Copy(request)));
            var attempts = new Attempts(request, timeout);
            // What the callback throws is no failure of this stream, even if another call's.
            var inCallback = false;
            var exchange = new StreamExchange<RunTournamentResponse>(Deliver, cancellationToken);
            while (true)
            {
                cancellationToken.ThrowIfCancellationRequested();
                try
                {
                    await AttemptAsync(url, Body(delivery.Begin(), exchange), exchange, attempts.Left, cancellationToken);
                    return;
                }
                catch (TitleBoutException error) when (!inCallback)
                {
                    if (delivery.IsFinished) return;
                    if (!retry || attempts.PauseAfter(error) is not { } pause) throw;
                    await transport.WaitAsync(pause, cancellationToken);
                }
            }

            void Deliver(RunTournamentResponse update)
            {
                if (!delivery.IsNews(update)) return;
                attempts.Succeeded();
                inCallback = true;
                onUpdate(update);
                inCallback = false;
            }
        }

        private static T Copy<T>(T request) where T : class =>
            MessageJson.Copy(request ?? throw new ArgumentNullException(nameof(request)));
    }
}
