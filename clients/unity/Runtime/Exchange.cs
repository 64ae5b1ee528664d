using System;
using System.IO;
using System.Text;
using Newtonsoft.Json;

namespace TitleBout
{
    /// <summary>How one call's bytes are written and read in the Connect protocol.</summary>
    internal abstract class Exchange
    {
        public abstract string ContentType { get; }

        /// <summary>False once the caller has been given something, which would then come twice.</summary>
        public bool CanRepeat { get; protected set; } = true;

        protected MemoryStream Unread { get; } = new();

        public abstract byte[] Framed(byte[] request);

        /// <summary>Forgets what an earlier attempt received.</summary>
        public virtual void Begin() => Unread.SetLength(0);

        public virtual void Receive(ArraySegment<byte> piece) =>
            Unread.Write(piece.Array, piece.Offset, piece.Count);

        public void End(HttpReply reply)
        {
            if (reply.Status != 200) throw ConnectError.FromReply(reply, Text(0, Unread.Length));
            Succeed();
        }

        protected abstract void Succeed();

        protected T Parsed<T>(long start, long length) where T : class
        {
            try
            {
                return MessageJson.ReadReply<T>(Text(start, length));
            }
            catch (Exception error) when (error is JsonException or FormatException)
            {
                var message = $"The reply is not a {typeof(T).Name}: {error.Message}";
                throw new TitleBoutException(StatusCode.Internal, message, error);
            }
        }

        private string Text(long start, long length) =>
            Encoding.UTF8.GetString(Unread.GetBuffer(), (int)start, (int)length);
    }
}
