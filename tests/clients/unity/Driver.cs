using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Security.Cryptography.X509Certificates;
using System.Threading;
using System.Threading.Tasks;
using Newtonsoft.Json;
using Newtonsoft.Json.Serialization;
using TitleBout;
using TitleBout.V1;

/// <summary>Makes one call for each line of JSON on its input, and prints what became of it.</summary>
internal static class Driver
{
    private static readonly MainThread Frames = new();

    private static void Main(string[] arguments)
    {
        SynchronizationContext.SetSynchronizationContext(Frames);
        // A game's own settings must not reach the wire.
        JsonConvert.DefaultSettings = () => new()
        {
            ContractResolver = new DefaultContractResolver { NamingStrategy = new KebabCaseNamingStrategy(true, true) },
            MissingMemberHandling = MissingMemberHandling.Error,
        };
        CultureInfo.CurrentCulture = new CultureInfo("") { NumberFormat = { NumberDecimalSeparator = "," } };
        if (arguments.FirstOrDefault() == "--games")
        {
            var game = Games.RunAsync(arguments[1], arguments[2], arguments[3], arguments[4]);
            Frames.RunWhile(() => !game.IsCompleted);
            game.Wait();
            return;
        }
        if (arguments.Length > 0)
        {
            PlaySample(arguments[0]);
            return;
        }
        while (Console.ReadLine() is { } line)
        {
            var call = CallAsync(MessageJson.Read<Order>(line));
            Frames.RunWhile(() => !call.IsCompleted);
            Console.WriteLine(MessageJson.Write(call.Result));
        }
    }

    private static void PlaySample(string address)
    {
        var type = Assembly.LoadFrom(Path.Combine(AppContext.BaseDirectory, "Sample.dll")).GetExportedTypes().Single();
        var sample = Activator.CreateInstance(type);
        type.GetField("address").SetValue(sample, address);
        void Send(string message) =>
            type.GetMethod(message, BindingFlags.NonPublic | BindingFlags.Instance).Invoke(sample, null);

        Send("Start");
        Frames.RunWhile(() =>
        {
            Send("OnGUI");
            return Frames.IsBusy;
        });
    }

    private static async Task<Dictionary<string, object>> CallAsync(Order order)
    {
        var replies = new List<object>();
        var outcome = new Dictionary<string, object> { ["replies"] = replies };
        var method = typeof(Client).GetMethod($"{order.Method ?? order.Rpc}Async");
        object request = null;
        using var cancel = new CancellationTokenSource(order.CancelAfterMs ?? Timeout.Infinite);
        try
        {
            request = order.Request == null ? TypedRequest() : typeof(MessageJson).GetMethod("Read")
                .MakeGenericMethod(method.GetParameters()[0].ParameterType)
                .Invoke(null, new object[] { order.Request });
            var client = ClientOf(order, outcome);
            if (order.SendNothing) return outcome;
            if (request is RunTournamentRequest tournament)
                await (Task)method.Invoke(client, new object[] { tournament, (Action<RunTournamentResponse>)OnUpdate, cancel.Token });
            else
            {
                var task = (Task)method.Invoke(client, new[] { request, cancel.Token });
                await task;
                replies.Add(method.ReturnType.GetProperty("Result").GetValue(task));
            }
        }
        catch (TitleBoutException error)
        {
            outcome["error"] = new Dictionary<string, object>
            {
                ["code"] = (int)error.Code,
                ["reason"] = error.Reason,
                ["message"] = error.Message,
                ["violations"] = error.Violations,
                ["metadata"] = error.Metadata,
                ["retryAfter"] = error.RetryAfter?.TotalSeconds,
            };
            outcome["requestId"] = error.RequestId;
        }
        catch (Exception other)
        {
            if (other is TargetInvocationException) other = other.InnerException;
            outcome["thrown"] = other is OperationCanceledException ? "cancelled" : $"{other.GetType().Name}: {other.Message}";
        }
        outcome["request"] = request;
        return outcome;

        void OnUpdate(RunTournamentResponse update)
        {
            if (SynchronizationContext.Current != Frames) throw new InvalidOperationException("Off the main thread.");
            replies.Add(update);
            if (order.OnUpdate == "cancel") cancel.Cancel();
            if (order.OnUpdate == "throw") throw new IOException("The game's own.");
            if (order.OnUpdate == "fail") throw new TitleBoutException(StatusCode.Unavailable, "Another call's.");
        }
    }

    private static Client ClientOf(Order order, Dictionary<string, object> outcome)
    {
        using var warnings = new StringWriter();
        Trace.Listeners.Clear();
        Trace.Listeners.Add(new TextWriterTraceListener(warnings));
        var client = new Client(order.Address, new ClientOptions
        {
            ApiKey = order.ApiKey,
            Ca = order.Ca == null ? null : new X509Certificate2(order.Ca),
            ClientCertificate = order.Identity == null ? null : new X509Certificate2(order.Identity, "password"),
            Headers = order.Headers == null ? null : () => order.Headers,
            Timeout = order.Timeout is { } seconds ? TimeSpan.FromSeconds(seconds) : null,
            Retry = !order.NoRetry,
        });
        if (warnings.ToString() != "") outcome["warning"] = warnings.ToString();
        return client;
    }

    private static ResolveBatchRequest TypedRequest() => new()
    {
        Checks =
        {
            new Check { Seed = 0, RoundScore = new() { RedPoints = 0, BluePoints = 9 } },
            new Check { Seed = ulong.MaxValue, Doctor = new() { Reputation = DoctorReputation.Cautious } },
            new Check { Manual = true, Cards = null, Edition = null, SelectDoctor = new() },
        },
    };

    private sealed class Order
    {
        public string Address { get; set; }
        public string Rpc { get; set; }
        public string Method { get; set; }
        public string Request { get; set; }
        public double? Timeout { get; set; }
        public bool NoRetry { get; set; }
        public int? CancelAfterMs { get; set; }
        public string OnUpdate { get; set; }
        public string ApiKey { get; set; }
        public string Ca { get; set; }
        public string Identity { get; set; }
        public Dictionary<string, string> Headers { get; set; }
        public bool SendNothing { get; set; }
    }
}
