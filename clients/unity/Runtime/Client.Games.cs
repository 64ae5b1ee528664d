using System;
using System.Diagnostics;
using System.Threading;
using System.Threading.Tasks;
using TitleBout.V1;
using static TitleBout.SdkNumbers;

namespace TitleBout
{
    // The methods of hosted games that do more than make a call.
    public sealed partial class Client
    {
        private const string Games = "titlebout.v1.GameService/";

        /// <summary>Makes a new player, whose token this client then sends, unless it has a key.</summary>
        public async Task<SignInGuestResponse> SignInGuestAsync(
            SignInGuestRequest request, CancellationToken cancellationToken = default)
        {
            var guest = await CallAsync<SignInGuestResponse>(Games + "SignInGuest", request, cancellationToken);
            callerHeaders.Use(guest.Token);
            return guest;
        }

        /// <summary>
        /// Gives a game at once, and again after each change, until it is over or you cancel. It
        /// reconnects by itself, and nothing comes twice.
        /// </summary>
        public async Task WatchGameAsync(
            WatchGameRequest request, Action<WatchGameResponse> onUpdate,
            CancellationToken cancellationToken = default)
        {
            if (onUpdate == null) throw new ArgumentNullException(nameof(onUpdate));
            var copy = Copy(request);
            var version = -1;
            // What the callback throws is no failure of this watch, even if another call's.
            bool inCallback = false, isStreaming = false, isOver = false;
            while (true)
            {
                cancellationToken.ThrowIfCancellationRequested();
                var clock = Stopwatch.StartNew();
                try
                {
                    if (!isStreaming) await AskAsync();
                    if (!isOver) await FollowAsync();
                    if (isOver) return;
                }
                catch (TitleBoutException error) when (
                    retry && !inCallback && (Attempts.IsPassing(error) || error.Code == StatusCode.DeadlineExceeded))
                {
                    // The watch outlasts any absence of the server.
                }
                var pause = LongestPauseSeconds * (0.5 + Seeds.Fraction()) - clock.Elapsed.TotalSeconds;
                if (pause > 0) await transport.WaitAsync(TimeSpan.FromSeconds(pause), cancellationToken);
            }

            // Serves a platform that cannot read streams, and tells a refusal from a passing failure.
            async Task AskAsync()
            {
                // The requests and replies of the two RPCs are alike.
                var exchange = new UnaryExchange<WatchGameResponse>();
                var time = timeout ?? TimeSpan.FromSeconds(TimeoutSeconds);
                await AttemptAsync(new Uri(address, Games + "GetGame"), Body(copy, exchange), exchange, time, cancellationToken);
                Deliver(exchange.Reply);
            }

            async Task FollowAsync()
            {
                isStreaming = false;
                var over = new CancellationTokenSource();
                using var link = cancellationToken.Register(over.Cancel);
                var exchange = new StreamExchange<WatchGameResponse>(update =>
                {
                    isStreaming = true;
                    Deliver(update);
                }, over.Token);
                var url = new Uri(address, Games + "WatchGame");
                var stream = AttemptAsync(url, Body(copy, exchange), exchange, TimeSpan.FromSeconds(WatchSeconds), over.Token);
                try
                {
                    await Task.WhenAny(stream, transport.WaitAsync(TimeSpan.FromSeconds(FirstReplySeconds), over.Token));
                    if (!isStreaming) over.Cancel();
                    await stream;
                }
                catch (Exception error) when (!inCallback && error is TitleBoutException or OperationCanceledException)
                {
                    // A failure that lasts is met again by GetGame, and cancelling by the loop.
                }
                finally
                {
                    over.Cancel();
                }
            }

            void Deliver(WatchGameResponse update)
            {
                if (update.Game is not { } game || game.Version <= version) return;
                (version, isOver) = (game.Version, game.Ended != "");
                if (copy.Events || copy.EventDetail != EventDetail.Unspecified || copy.EventsFromRound != null)
                    copy.EventsFromRound = Math.Max(copy.EventsFromRound ?? 1, (game.Bout?.Round ?? 0) + 1);
                inCallback = true;
                onUpdate(update);
                inCallback = false;
            }
        }
    }
}
