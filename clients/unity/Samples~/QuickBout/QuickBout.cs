using System;
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;
using TitleBout.V1;
using UnityEngine;

namespace TitleBout.Samples
{
    /// <summary>
    /// Add this to a GameObject, run <c>titlebout serve</c>, and press Play. You give red's tactic for
    /// each round, the computer gives blue's, and the Console has the commentary.
    /// </summary>
    public sealed class QuickBout : MonoBehaviour
    {
        public string address = "http://127.0.0.1:8080";

        private readonly CancellationTokenSource destroyed = new();
        private string status = "Waiting for the server.";
        private List<Tactic> choices = new();
        private Tactic? chosen;

        private async void Start()
        {
            try
            {
                await PlayAsync(new Client(address), destroyed.Token);
            }
            catch (TitleBoutException error)
            {
                Debug.LogError(status = $"{error.Reason}: {error.Message}");
            }
            catch (OperationCanceledException)
            {
                // The object has gone, and nobody is waiting for the bout.
            }
        }

        private async Task PlayAsync(Client client, CancellationToken token)
        {
            var roster = await client.ListFightersAsync(new(), token);
            var request = new SimulateBoutRequest
            {
                Red = roster.Fighters[0].Fighter,
                Blue = roster.Fighters[1].Fighter,
                Options = new BoutOptions { Rounds = 3, BlueTactic = Tactic.Computer },
                ThroughRound = 0,
                Events = true,
            };
            var bout = await FightAsync(client, request, token);
            while (!bout.Finished)
            {
                var round = bout.Red.LegalOrders.Round;
                status = $"{bout.Sentence} Choose {bout.Setup.Red.Name}'s tactic for round {round}.";
                var orders = new RoundOrders { Round = round, RedTactic = await ChoiceAsync(bout.Red.LegalOrders, token) };
                // The server keeps nothing: Setup is the saved game.
                request = new SimulateBoutRequest { Resume = bout.Setup, Orders = { orders }, EventsFromRound = round };
                bout = await FightAsync(client, request, token);
            }
            Debug.Log(status = $"{bout.Sentence} Seed: {bout.Setup.Seed}");
        }

        private static async Task<Bout> FightAsync(Client client, SimulateBoutRequest request, CancellationToken token)
        {
            var bout = (await client.SimulateBoutAsync(request, token)).Bout;
            foreach (var happening in bout.Events) Debug.Log(happening.Commentary);
            return bout;
        }

        private async Task<Tactic> ChoiceAsync(LegalOrders legal, CancellationToken token)
        {
            (choices, chosen) = (legal.Tactics, null);
            while (chosen == null)
            {
                await Task.Yield();
                token.ThrowIfCancellationRequested();
            }
            choices = new();
            return chosen.Value;
        }

        private void OnGUI()
        {
            GUILayout.Label(status);
            foreach (var tactic in choices)
            {
                if (GUILayout.Button(tactic.ToString())) chosen = tactic;
            }
        }

        private void OnDestroy() => destroyed.Cancel();
    }
}
