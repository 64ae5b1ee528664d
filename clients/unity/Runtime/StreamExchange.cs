using System;
using System.Collections.Generic;
using System.Linq;
using System.Net;
using System.Threading;
using Newtonsoft.Json;

namespace TitleBout
{
    /// <summary>A call with many replies. Each has a flag byte and a big-endian length before it.</summary>
    internal sealed class StreamExchange<TReply> : Exchange where TReply : class
    {
        private const int HeadBytes = 5;
        private const byte MessageFlag = 0, EndFlag = 2;

        private readonly Action<TReply> deliver;
        private readonly CancellationToken cancellationToken;
        private EndOfStream end;

        public StreamExchange(Action<TReply> deliver, CancellationToken cancellationToken)
        {
            this.deliver = deliver;
            this.cancellationToken = cancellationToken;
        }

        public override string ContentType => "application/connect+json";

        public override byte[] Framed(byte[] request)
        {
            var framed = new byte[HeadBytes + request.Length];
            BitConverter.GetBytes(IPAddress.HostToNetworkOrder(request.Length)).CopyTo(framed, 1);
            request.CopyTo(framed, HeadBytes);
            return framed;
        }

        public override void Begin()
        {
            base.Begin();
            end = null;
        }

        public override void Receive(ArraySegment<byte> piece)
        {
            base.Receive(piece);
            var bytes = Unread.GetBuffer();
            // Any other first byte begins an error page, which is kept until its status is known.
            while (end == null && Unread.Length >= HeadBytes && bytes[0] is MessageFlag or EndFlag)
            {
                long length = (uint)IPAddress.NetworkToHostOrder(BitConverter.ToInt32(bytes, 1));
                var rest = Unread.Length - HeadBytes - length;
                if (rest < 0) return;
                cancellationToken.ThrowIfCancellationRequested();
                if (bytes[0] == EndFlag)
                {
                    end = Parsed<EndOfStream>(HeadBytes, length);
                    return;
                }
                CanRepeat = false;
                deliver(Parsed<TReply>(HeadBytes, length));
                Array.Copy(bytes, HeadBytes + length, bytes, 0, rest);
                Unread.SetLength(rest);
            }
        }

        protected override void Succeed()
        {
            if (Unread.Length > 0 && Unread.GetBuffer()[0] is not (MessageFlag or EndFlag))
                throw new TitleBoutException(StatusCode.Internal, "The reply is not a Connect stream.");
            if (end == null)
                throw new TitleBoutException(StatusCode.Unavailable, "The stream broke off before its end.");
            end.Metadata.TryGetValue("x-request-id", out var requestIds);
            if (end.Error != null) throw end.Error.ToException(requestIds?.FirstOrDefault());
        }
    }

    [Preserve]
    internal sealed class EndOfStream
    {
        [Preserve, JsonProperty("error")]
        public ConnectError Error { get; set; }

        [Preserve, JsonProperty("metadata")]
        public Dictionary<string, List<string>> Metadata { get; set; } = new(StringComparer.OrdinalIgnoreCase);
    }
}
