#if !UNITY_WEBGL || UNITY_EDITOR
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Net;
using System.Net.Http;
using System.Net.Sockets;
using System.Security.Authentication;
using System.Threading;
using System.Threading.Tasks;

namespace TitleBout
{
    /// <summary>The default outside Unity. It needs threads, so WebGL builds leave it out.</summary>
    public sealed class HttpClientTransport : ITransport
    {
        private const int BufferBytes = 16 * 1024;
        private static readonly TimeSpan LongestTimer = TimeSpan.FromMilliseconds(int.MaxValue);
        private static readonly HttpClient Shared = new() { Timeout = Timeout.InfiniteTimeSpan };
        // HttpClient would send even a loopback call, and its key, to the environment's proxy.
        private static readonly HttpClient Direct =
            new(new HttpClientHandler { UseProxy = false }) { Timeout = Timeout.InfiniteTimeSpan };

        private readonly HttpClient own;

        /// <summary>Uses your own <see cref="HttpClient"/>, or else a shared one.</summary>
        public HttpClientTransport(HttpClient http = null) => own = http;

        /// <inheritdoc/>
        public async Task<HttpReply> PostAsync(
            Uri url, IReadOnlyDictionary<string, string> headers, byte[] body,
            Action<ArraySegment<byte>> receive, CancellationToken cancellationToken)
        {
            var http = own ?? (url.IsLoopback ? Direct : Shared);
            using var request = new HttpRequestMessage(HttpMethod.Post, url);
            request.Content = new ByteArrayContent(body);
            foreach (var header in headers)
            {
                if (!request.Headers.TryAddWithoutValidation(header.Key, header.Value))
                    request.Content.Headers.Add(header.Key, header.Value);
            }
            using var response = await OnNetwork(() =>
                http.SendAsync(request, HttpCompletionOption.ResponseHeadersRead, cancellationToken));
            // Mono does not cancel a read that has begun.
            using var closing = cancellationToken.Register(response.Dispose);
            using var stream = await OnNetwork(response.Content.ReadAsStreamAsync);
            var buffer = new byte[BufferBytes];
            Task<int> Read() => stream.ReadAsync(buffer, 0, buffer.Length, cancellationToken);
            for (int count; (count = await OnNetwork(Read)) > 0;)
                receive(new ArraySegment<byte>(buffer, 0, count));
            return new HttpReply(
                (int)response.StatusCode,
                response.Headers.ToDictionary(each => each.Key, each => string.Join(",", each.Value)));

            async Task<T> OnNetwork<T>(Func<Task<T>> step)
            {
                try
                {
                    return await step();
                }
                catch (Exception error) when (error is HttpRequestException or IOException
                    or WebException or ObjectDisposedException or OperationCanceledException)
                {
                    cancellationToken.ThrowIfCancellationRequested();
                    throw Failure(url, error);
                }
            }
        }

        /// <inheritdoc/>
        public async Task WaitAsync(TimeSpan time, CancellationToken cancellationToken)
        {
            for (; time > LongestTimer; time -= LongestTimer)
                await Task.Delay(LongestTimer, cancellationToken);
            await Task.Delay(time, cancellationToken);
        }

        // Mono nests it more deeply than .NET, and also wraps a connection that broke in the handshake.
        private static Exception RefusalIn(Exception error) => error switch
        {
            null or AuthenticationException { InnerException: IOException or SocketException } => null,
            AuthenticationException => error,
            _ => RefusalIn(error.InnerException),
        };

        private static TitleBoutException Failure(Uri url, Exception error)
        {
            if (RefusalIn(error) is { } refusal)
            {
                // Trying again would not help, so the code is one that ends retries.
                var message = $"{url.Authority}: the TLS handshake failed. {refusal.GetBaseException().Message}";
                return new TitleBoutException(StatusCode.FailedPrecondition, message, error) { Reason = "TLS_FAILED" };
            }
            // If the caller has not cancelled, the HttpClient's own timeout has.
            var code = error is OperationCanceledException ? StatusCode.DeadlineExceeded : StatusCode.Unavailable;
            return new TitleBoutException(code, $"{url.Authority}: {error.GetBaseException().Message}", error);
        }
    }
}
#endif
