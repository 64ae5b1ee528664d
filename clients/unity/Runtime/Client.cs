using System;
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
        private readonly CallerHeaders callerHeaders;

        /// <summary>Nothing is sent before the first call, and nothing needs disposing of.</summary>
        /// <param name="address">Such as "http://127.0.0.1:8080"; it may have a path.</param>
        /// <param name="options">The key, certificates, deadline and so on.</param>
        public Client(string address, ClientOptions options = null)
        {
            if (!Uri.TryCreate(address?.TrimEnd('/') + "/", UriKind.Absolute, out this.address)
                || this.address.Scheme is not ("http" or "https"))
                throw new ArgumentException($"Must be an http or https URL, not \"{address}\".", nameof(address));
            options ??= new ClientOptions();
            if (options.Timeout <= TimeSpan.Zero)
                throw new ArgumentException("Timeout must be above zero.", nameof(options));
            timeout = options.Timeout;
            retry = options.Retry;
            transport = Transports.For(this.address, options);
            callerHeaders = new CallerHeaders(this.address, options);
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
            var body = Body(Seeds.Filled(request), exchange);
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

        private static byte[] Body(object request, Exchange exchange) =>
            exchange.Framed(Encoding.UTF8.GetBytes(MessageJson.Write(request)));

        private async Task AttemptAsync(
            Uri url, byte[] body, Exchange exchange, TimeSpan time, CancellationToken cancellationToken)
        {
            // Connect allows ten digits.
            var milliseconds = Math.Min((long)time.TotalMilliseconds + 1, 9_999_999_999);
            // Not disposed of, since the wait may outlive the attempt by a frame. It holds no timer.
            var over = new CancellationTokenSource();
            using var link = cancellationToken.Register(over.Cancel);
            var expiry = ExpireAsync(over, time);
            try
            {
                var credential = exchange is UnaryExchange<V1.SignInGuestResponse>
                    ? Task.FromResult<string>(null)
                    : callerHeaders.CredentialAsync();
                if (await Task.WhenAny(credential, expiry) != credential) throw new OperationCanceledException();
                var headers = callerHeaders.ForAnAttempt(await credential);
                headers["Content-Type"] = exchange.ContentType;
                headers["Connect-Protocol-Version"] = "1";
                headers["Connect-Timeout-Ms"] = milliseconds.ToString(CultureInfo.InvariantCulture);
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
