namespace TitleBout
{
    /// <summary>A call with one reply.</summary>
    internal sealed class UnaryExchange<TReply> : Exchange where TReply : class
    {
        public TReply Reply { get; private set; }

        public override string ContentType => "application/json";

        public override byte[] Framed(byte[] request) => request;

        protected override void Succeed() => Reply = Parsed<TReply>(0, Unread.Length);
    }
}
