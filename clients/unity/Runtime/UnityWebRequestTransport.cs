#if UNITY_5_3_OR_NEWER
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Threading;
using System.Threading.Tasks;
using UnityEngine.Networking;

namespace TitleBout
{
    /// <summary>
    /// The default in Unity; call it from the main thread. It looks at its request once a frame,
    /// which needs neither threads nor timers.
    /// </summary>
    public sealed class UnityWebRequestTransport : ITransport
    {
        /// <inheritdoc/>
        public async Task<HttpReply> PostAsync(
            Uri url, IReadOnlyDictionary<string, string> headers, byte[] body,
            Action<ArraySegment<byte>> receive, CancellationToken cancellationToken)
        {
            var inbox = new Inbox();
            // Disposing of the request aborts it, and disposes of its handlers.
            using var request = new UnityWebRequest(url, "POST", inbox, new UploadHandlerRaw(body));
            foreach (var header in headers) request.SetRequestHeader(header.Key, header.Value);
            var sending = Send(request, url);
            do
            {
                await NextFrame(cancellationToken);
                while (inbox.Pieces.Count > 0) receive(new ArraySegment<byte>(inbox.Pieces.Dequeue()));
            }
            while (!sending.isDone);
            if (request.result is not (UnityWebRequest.Result.Success or UnityWebRequest.Result.ProtocolError))
                throw new TitleBoutException(StatusCode.Unavailable, $"{url.Authority}: {request.error}");
            return new HttpReply((int)request.responseCode, request.GetResponseHeaders() ?? new());
        }

        /// <inheritdoc/>
        public async Task WaitAsync(TimeSpan time, CancellationToken cancellationToken)
        {
            for (var clock = Stopwatch.StartNew(); clock.Elapsed < time;)
                await NextFrame(cancellationToken);
        }

        private static UnityWebRequestAsyncOperation Send(UnityWebRequest request, Uri url)
        {
            try
            {
                return request.SendWebRequest();
            }
            catch (InvalidOperationException error) when (error.Message.Contains("Insecure connection"))
            {
                var message = $"{url.Authority}: Unity does not allow plain HTTP. Use an https address, or change "
                    + "\"Allow downloads over HTTP\" in Project Settings > Player > Other Settings.";
                throw new TitleBoutException(StatusCode.FailedPrecondition, message, error) { Reason = "HTTP_NOT_ALLOWED" };
            }
        }

        private static async Task NextFrame(CancellationToken cancellationToken)
        {
            await Task.Yield();
            cancellationToken.ThrowIfCancellationRequested();
        }

        /// <summary>Keeps what arrives, since an exception thrown here would not reach the caller.</summary>
        private sealed class Inbox : DownloadHandlerScript
        {
            public Queue<byte[]> Pieces { get; } = new();

            [Preserve]
            protected override bool ReceiveData(byte[] data, int dataLength)
            {
                var piece = new byte[dataLength];
                Array.Copy(data, piece, dataLength);
                Pieces.Enqueue(piece);
                return true;
            }
        }
    }
}
#endif
