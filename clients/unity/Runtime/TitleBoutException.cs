using System;
using System.Collections.Generic;
using System.Text.RegularExpressions;
using TitleBout.V1;

namespace TitleBout
{
    /// <summary>A call was refused, or failed.</summary>
    public sealed class TitleBoutException : Exception
    {
        /// <summary>A failure without details, such as a transport's.</summary>
        public TitleBoutException(StatusCode code, string message, Exception cause = null)
            : base(message, cause)
        {
            Code = code;
            Reason = Regex.Replace(code.ToString(), @"\B[A-Z]", "_$0").ToUpperInvariant();
        }

        /// <summary>The kind of failure.</summary>
        public StatusCode Code { get; }

        /// <summary>The server's reason, such as "CARD_NEEDED"; without one, the code in capitals.</summary>
        public string Reason { get; internal set; }

        /// <summary>Each faulty field, by its path in the protos.</summary>
        public IReadOnlyList<Violation> Violations { get; internal set; } = Array.Empty<Violation>();

        /// <summary>Details for programs, such as the "chart" of CARD_NEEDED.</summary>
        public IReadOnlyDictionary<string, string> Metadata { get; internal set; } =
            new Dictionary<string, string>();

        /// <summary>Finds the call in the server's log; null if the server sent none.</summary>
        public string RequestId { get; internal set; }

        /// <summary>How long an overloaded server asks its caller to wait.</summary>
        public TimeSpan? RetryAfter { get; internal set; }
    }
}
