namespace TitleBout
{
    /// <summary>The codes of gRPC and Connect. The server's own are explained in docs/api.md.</summary>
    [Preserve]
    public enum StatusCode
    {
        /// <summary>The server gave up the call, as when it stops.</summary>
        Cancelled = 1,

        /// <summary>The failure has no other code.</summary>
        Unknown = 2,

        /// <summary>The request is faulty.</summary>
        InvalidArgument = 3,

        /// <summary>The time ran out.</summary>
        DeadlineExceeded = 4,

        /// <summary>Something that was named does not exist.</summary>
        NotFound = 5,

        /// <summary>Something exists already.</summary>
        AlreadyExists = 6,

        /// <summary>The caller may not make this call.</summary>
        PermissionDenied = 7,

        /// <summary>The request is past a limit, or the server is overloaded.</summary>
        ResourceExhausted = 8,

        /// <summary>The server's rules do not suit the request.</summary>
        FailedPrecondition = 9,

        /// <summary>The call was broken off.</summary>
        Aborted = 10,

        /// <summary>The call went past the end of something.</summary>
        OutOfRange = 11,

        /// <summary>The address does not serve this RPC.</summary>
        Unimplemented = 12,

        /// <summary>The server has a fault, or its reply cannot be read.</summary>
        Internal = 13,

        /// <summary>The server cannot be reached.</summary>
        Unavailable = 14,

        /// <summary>Data was lost.</summary>
        DataLoss = 15,

        /// <summary>The caller has not shown who it is.</summary>
        Unauthenticated = 16,
    }
}
