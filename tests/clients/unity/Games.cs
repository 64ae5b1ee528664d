using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using TitleBout;
using TitleBout.V1;

/// <summary>The program that tests/clients/games.py describes, and the manual's game.</summary>
internal sealed class Games : ITransport
{
    private readonly ITransport real = (ITransport)(
        Find("UnityWebRequestTransport") is { } unity
            ? Activator.CreateInstance(unity)
            : Activator.CreateInstance(Find("HttpClientTransport"), new object[] { null }));
    private readonly HashSet<string> sent = new();
    private string mode;
    private bool hasStreamed;

    public static async Task RunAsync(string address, string mode, string credential, string gameId)
    {
        var options = new ClientOptions { Transport = new Games { mode = mode } };
        if (mode == "manual")
        {
            await DocumentedAsync(address, CancellationToken.None);
            return;
        }
        if (mode == "play")
        {
            var client = new Client(address, options);
            var guest = await client.SignInGuestAsync(new());
            var game = (await client.CreateGameAsync(new() { RedName = "Whitlock", BlueName = "Karpenko", Rounds = 3 })).Game;
            while (game.Ended == "") game = (await client.PlayRoundAsync(new() { GameId = game.Id, Round = game.Round })).Game;
            Console.WriteLine(guest.Token);
            return;
        }
        if (mode != "fresh") options.Token = credential;
        else options.GetToken = () => Task.FromResult(File.ReadAllLines(credential).First());
        using var cancel = new CancellationTokenSource(mode == "cancel" ? 1500 : Timeout.Infinite);
        try
        {
            await new Client(address, options).WatchGameAsync(
                new() { GameId = gameId, Events = true },
                update => Console.WriteLine(MessageJson.Write(update.Game)),
                cancel.Token);
        }
        catch (Exception error)
        {
            Console.WriteLine(error is OperationCanceledException ? "cancelled" : $"{(error as TitleBoutException)?.Reason} {error}");
        }
    }

    public async Task<HttpReply> PostAsync(
        Uri url, IReadOnlyDictionary<string, string> headers, byte[] body,
        Action<ArraySegment<byte>> receive, CancellationToken cancellationToken)
    {
        var rpc = url.Segments.Last();
        if (mode == "silent" && rpc == "WatchGame" && !hasStreamed)
        {
            hasStreamed = true;
            var first = new List<byte>();
            await real.PostAsync(url, headers, body, piece =>
            {
                // Each frame begins with a zero, which JSON never has.
                if (first.Count > 5 && first.Skip(5).Concat(piece).Contains((byte)0)) return;
                first.AddRange(piece);
                receive(piece);
            }, cancellationToken);
        }
        var isLost = mode == "play" && rpc is "CreateGame" or "PlayRound" && sent.Add(Convert.ToBase64String(body));
        if (!isLost && mode != "buffered") return await real.PostAsync(url, headers, body, receive, cancellationToken);
        var whole = new List<byte>();
        var reply = await real.PostAsync(url, headers, body, piece => whole.AddRange(piece), cancellationToken);
        if (isLost) throw new TitleBoutException(StatusCode.Unavailable, "The reply is lost.");
        receive(new ArraySegment<byte>(whole.ToArray()));
        return reply;
    }

    public Task WaitAsync(TimeSpan time, CancellationToken cancellationToken) => real.WaitAsync(time, cancellationToken);

    private static Type Find(string name) => typeof(Client).Assembly.GetType($"TitleBout.{name}");

    private static async Task DocumentedAsync(string address, CancellationToken cancellationToken)
    {
        var client = new Client(address);
        var guest = await client.SignInGuestAsync(new()); // Store guest.Token for the next start.
        var game = (await client.CreateGameAsync(new() { RedName = "Whitlock", BlueName = "Karpenko" })).Game;
        var watching = client.WatchGameAsync(new() { GameId = game.Id, Events = true }, update =>
        {
            foreach (var each in update.Game.Bout.Events) Debug.Log(each.Commentary);
        }, cancellationToken);
        while (game.State == GameState.Playing)
        {
            var order = new PlayRoundRequest { GameId = game.Id, Round = game.Round, Tactic = Tactic.Inside };
            game = (await client.PlayRoundAsync(order, cancellationToken)).Game;
        }
        await watching;
        Debug.Log($"The winner is {game.Winner}.");
    }

    private static class Debug
    {
        public static void Log(string line) => Console.WriteLine(line);
    }
}
