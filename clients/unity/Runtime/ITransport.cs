using System;
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;

namespace TitleBout
{
    /// <summary>All that the client needs from its platform: to post, and to wait.</summary>
    public interface ITransport
    {
        /// <summary>
        /// Posts a body, and hands the reply's body to <paramref name="receive"/> piece by piece,
        /// whatever its status. What that throws is passed on. A failed connection is a
        /// <see cref="TitleBoutException"/> with <see cref="StatusCode.Unavailable"/>, and
        /// cancelling is an <see cref="OperationCanceledException"/>.
        /// </summary>
        Task<HttpReply> PostAsync(
            Uri url, IReadOnlyDictionary<string, string> headers, byte[] body,
            Action<ArraySegment<byte>> receive, CancellationToken cancellationToken);

        /// <summary>Waits in real time, for deadlines and between attempts.</summary>
        Task WaitAsync(TimeSpan time, CancellationToken cancellationToken);
    }

    /// <summary>The status and headers of a reply.</summary>
    public sealed class HttpReply
    {
        private readonly Dictionary<string, string> headers = new(StringComparer.OrdinalIgnoreCase);

        /// <summary>The headers' names may be in any case.</summary>
        public HttpReply(int status, IEnumerable<KeyValuePair<string, string>> headers)
        {
            Status = status;
            foreach (var header in headers) this.headers[header.Key] = header.Value;
        }

        internal int Status { get; }

        internal string Header(string name) => headers.TryGetValue(name, out var text) ? text : null;
    }
}
