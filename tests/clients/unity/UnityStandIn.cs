// The few Unity types that the package and its sample use, written over HttpClient. They let that
// code compile and run in tests; they do not show that Unity behaves the same.
#define TRACE
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Net.Http;
using System.Threading;
using System.Threading.Tasks;

namespace UnityEngine
{
    public class MonoBehaviour
    {
    }

    /// <summary>A player who presses the button of another tactic in each round.</summary>
    public static class GUILayout
    {
        private static readonly Queue<string> Plan = new(new[] { "Inside", "Outside", "CoverUp" });
        private static string shown, answered;

        public static void Label(string text) => shown = text;

        public static bool Button(string text)
        {
            if (shown == answered || text != Plan.Peek()) return false;
            Console.WriteLine($"pressed {Plan.Dequeue()} under {answered = shown}");
            return true;
        }
    }

    public static class Debug
    {
        public static void Log(object message) => Console.WriteLine(message);

        public static void LogWarning(object message) => System.Diagnostics.Trace.WriteLine(message);

        public static void LogError(object message) => Console.WriteLine($"error {message}");
    }
}

namespace UnityEngine.Networking
{
    public sealed class UploadHandlerRaw
    {
        internal readonly byte[] Data;

        public UploadHandlerRaw(byte[] data) => Data = data;
    }

    public class DownloadHandlerScript
    {
        protected virtual bool ReceiveData(byte[] data, int dataLength) => true;

        internal bool Give(byte[] data, int length) => ReceiveData(data, length);
    }

    public sealed class UnityWebRequestAsyncOperation
    {
        internal Task Work;

        public bool isDone => Work.IsCompleted;
    }

    public sealed class UnityWebRequest : IDisposable
    {
        public enum Result { InProgress, Success, ConnectionError, ProtocolError, DataProcessingError }

        private static readonly HttpClient Http = new();
        private readonly CancellationTokenSource aborted = new();
        private readonly HttpRequestMessage request;
        private readonly DownloadHandlerScript download;
        private HttpResponseMessage response;

        public UnityWebRequest(Uri uri, string method, DownloadHandlerScript download, UploadHandlerRaw upload)
        {
            request = new(new HttpMethod(method), uri) { Content = new ByteArrayContent(upload.Data) };
            this.download = download;
        }

        public Result result { get; private set; }

        public string error { get; private set; }

        public long responseCode => (long)response.StatusCode;

        public void SetRequestHeader(string name, string value)
        {
            if (!request.Headers.TryAddWithoutValidation(name, value)) request.Content.Headers.Add(name, value);
        }

        public Dictionary<string, string> GetResponseHeaders() =>
            response.Headers.ToDictionary(each => each.Key.ToUpperInvariant(), each => each.Value.First());

        // The path stands in for the player setting that bans plain HTTP.
        public UnityWebRequestAsyncOperation SendWebRequest() =>
            request.RequestUri.AbsolutePath.StartsWith("/banned/")
                ? throw new InvalidOperationException("Insecure connection not allowed")
                : new() { Work = SendAsync() };

        public void Dispose()
        {
            aborted.Cancel();
            response?.Dispose();
        }

        private async Task SendAsync()
        {
            try
            {
                response = await Http.SendAsync(request, HttpCompletionOption.ResponseHeadersRead, aborted.Token);
                var stream = await response.Content.ReadAsStreamAsync();
                // Small, so that messages and characters are split between pieces.
                var buffer = new byte[7];
                for (int count; (count = await stream.ReadAsync(buffer, 0, buffer.Length, aborted.Token)) > 0;)
                    download.Give(buffer, count);
                result = responseCode < 400 ? Result.Success : Result.ProtocolError;
            }
            catch (Exception failure) when (failure is HttpRequestException or IOException)
            {
                (result, error) = (Result.ConnectionError, failure.Message);
            }
        }
    }
}
