using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text;
using System.Threading;
using System.Threading.Tasks;

namespace TitleBout
{
    /// <summary>
    /// Calls a titlebout server's HTTP port. A failure is a <see cref="TitleBoutException"/>, and
    /// cancelling is an <see cref="OperationCanceledException"/>. Calls may overlap.
    /// </summary>
    public sealed partial class Client
    {
        private readonly Uri address;
        private readonly TimeSpan? timeout;
        private readonly bool retry;
        private readonly ITransport transport;

        /// <summary>Nothing is sent before the first call, and nothing needs disposing of.</summary>
        /// <param name="address">Such as "http://127.0.0.1:8080"; it may have a path.</param>
        /// <param name="timeout">For each call, with its retries. By default it suits the call.</param>
        /// <param name="retry">Whether to try again when the server is away or overloaded.</param>
        /// <param name="transport">By default UnityWebRequest in Unity, and elsewhere HttpClient.</param>
        public Client(
            string address, TimeSpan? timeout = null, bool retry = true, ITransport transport = null)
        {
            if (!Uri.TryCreate(address?.TrimEnd('/') + "/", UriKind.Absolute, out this.address)
                || this.address.Scheme is not ("http" or "https"))
                throw new ArgumentException($"Must be an http or https URL, not \"{address}\".", nameof(address));
            if (timeout <= TimeSpan.Zero)
                throw new ArgumentOutOfRangeException(nameof(timeout), timeout, "Must be above zero.");
            this.timeout = timeout;
            this.retry = retry;
#if UNITY_5_3_OR_NEWER
            this.transport = transport ?? new UnityWebRequestTransport();
#else
            this.transport = transport ?? new HttpClientTransport();
#endif
        }

        private async Task<TReply> CallAsync<TReply>(
            string path, object request, CancellationToken cancellationToken) where TReply : class
        {
            var exchange = new UnaryExchange<TReply>();
            await SendAsync(path, request, exchange, cancellationToken);
            return exchange.Reply;
        }

        private Task StreamAsync<TReply>(
            string path, object request, Action<TReply> onUpdate, CancellationToken cancellationToken)
            where TReply : class
        {
            if (onUpdate == null) throw new ArgumentNullException(nameof(onUpdate));
            var exchange = new StreamExchange<TReply>(onUpdate, cancellationToken);
            return SendAsync(path, request, exchange, cancellationToken);
        }

        // Every await keeps its context: WebGL has no other thread, and callbacks may touch the scene.
        private async Task SendAsync(
            string path, object request, Exchange exchange, CancellationToken cancellationToken)
        {
            if (request == null) throw new ArgumentNullException(nameof(request));
            var body = exchange.Framed(Encoding.UTF8.GetBytes(MessageJson.Write(Seeds.Filled(request))));
            var attempts = new Attempts(request, timeout);
            while (true)
            {
                cancellationToken.ThrowIfCancellationRequested();
                try
                {
                    await AttemptAsync(new Uri(address, path), body, exchange, attempts.Left, cancellationToken);
                    return;
                }
                catch (TitleBoutException error) when (retry && exchange.CanRepeat)
                {
                    if (attempts.PauseAfter(error) is not { } pause) throw;
                    await transport.WaitAsync(pause, cancellationToken);
                }
            }
        }

        private async Task AttemptAsync(
            Uri url, byte[] body, Exchange exchange, TimeSpan time, CancellationToken cancellationToken)
        {
            // Connect allows ten digits.
            var milliseconds = Math.Min((long)time.TotalMilliseconds + 1, 9_999_999_999);
            var headers = new Dictionary<string, string>
            {
                ["Content-Type"] = exchange.ContentType,
                ["Connect-Protocol-Version"] = "1",
                ["Connect-Timeout-Ms"] = milliseconds.ToString(CultureInfo.InvariantCulture),
            };
            // Not disposed of, since the wait may outlive the attempt by a frame. It holds no timer.
            var over = new CancellationTokenSource();
            using var link = cancellationToken.Register(over.Cancel);
            _ = ExpireAsync(over, time);
            try
            {
                exchange.Begin();
                exchange.End(await transport.PostAsync(url, headers, body, exchange.Receive, over.Token));
            }
            catch (OperationCanceledException) when (over.IsCancellationRequested)
            {
                cancellationToken.ThrowIfCancellationRequested();
                throw new TitleBoutException(StatusCode.DeadlineExceeded, $"{url.Authority}: the deadline has passed.");
            }
            finally
            {
                over.Cancel();
            }
        }

        private async Task ExpireAsync(CancellationTokenSource over, TimeSpan time)
        {
            try
            {
                await transport.WaitAsync(time, over.Token);
                over.Cancel();
            }
            catch (OperationCanceledException)
            {
                // The attempt ended first.
            }
        }
    }
}
