using System;
using System.Threading;
using TitleBout.V1;
using UnityEngine;

namespace TitleBout.Samples
{
    /// <summary>Add this to a GameObject, run <c>titlebout serve</c>, and press Play.</summary>
    public sealed class QuickBout : MonoBehaviour
    {
        public string address = "http://127.0.0.1:8080";

        private readonly CancellationTokenSource destroyed = new();

        private async void Start()
        {
            var client = new Client(address);
            try
            {
                var roster = await client.ListFightersAsync(new(), destroyed.Token);
                var request = new SimulateBoutRequest
                {
                    Red = roster.Fighters[0].Fighter,
                    Blue = roster.Fighters[1].Fighter,
                    Options = new BoutOptions { Rounds = 3 },
                    Events = true,
                };
                var bout = (await client.SimulateBoutAsync(request, destroyed.Token)).Bout;
                foreach (var happening in bout.Events) Debug.Log(happening.Commentary);
                Debug.Log($"{bout.Sentence} Seed: {bout.Setup.Seed}");
            }
            catch (TitleBoutException error)
            {
                Debug.LogError($"{error.Reason}: {error.Message}");
            }
            catch (OperationCanceledException)
            {
                // The object has gone, and nobody is waiting for the bout.
            }
        }

        private void OnDestroy() => destroyed.Cancel();
    }
}
