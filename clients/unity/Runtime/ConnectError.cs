using System;
using System.Collections.Generic;
using System.Linq;
using Newtonsoft.Json;
using TitleBout.V1;

namespace TitleBout
{
    /// <summary>An error as the Connect protocol sends it.</summary>
    [Preserve]
    internal sealed class ConnectError
    {
        [Preserve, JsonProperty("code")]
        public string Code { get; set; } = "";

        [Preserve, JsonProperty("message")]
        public string Message { get; set; }

        [Preserve, JsonProperty("details")]
        public List<Detail> Details { get; set; } = new();

        /// <summary>Reads a reply that is not 200, which may be a proxy's page.</summary>
        public static TitleBoutException FromReply(HttpReply reply, string body)
        {
            ConnectError error;
            try
            {
                error = MessageJson.ReadReply<ConnectError>(body);
            }
            catch (JsonException)
            {
                error = new ConnectError();
            }
            error.Message ??= $"The reply has HTTP status {reply.Status}.";
            return error.ToException(reply.Header("trailer-x-request-id"), reply.Status switch
            {
                400 => StatusCode.Internal,
                401 => StatusCode.Unauthenticated,
                403 => StatusCode.PermissionDenied,
                404 => StatusCode.Unimplemented,
                429 or 502 or 503 or 504 => StatusCode.Unavailable,
                _ => StatusCode.Unknown,
            });
        }

        public TitleBoutException ToException(string requestId, StatusCode fallback = StatusCode.Unknown)
        {
            var named = Code.All(letter => char.IsLetter(letter) || letter == '_');
            // Connect spells this one code differently from gRPC.
            var name = Code == "canceled" ? nameof(StatusCode.Cancelled) : Code.Replace("_", "");
            var code = named && Enum.TryParse(name, true, out StatusCode known) ? known : fallback;
            var error = new TitleBoutException(code, Message ?? Code) { RequestId = requestId };
            foreach (var detail in Details)
            {
                try
                {
                    detail?.AddTo(error);
                }
                catch (Exception damage) when (damage is FormatException or OverflowException)
                {
                    // The code and message are still worth having.
                }
            }
            return error;
        }

        [Preserve]
        internal sealed class Detail
        {
            [Preserve, JsonProperty("type")]
            public string Type { get; set; }

            [Preserve, JsonProperty("value")]
            public string Value { get; set; } = "";

            /// <summary>The field numbers are those of google/rpc/error_details.proto.</summary>
            public void AddTo(TitleBoutException error)
            {
                // Connect leaves out the padding of base64.
                var padded = Value.PadRight((Value.Length + 3) / 4 * 4, '=');
                var fields = new WireFields(Convert.FromBase64String(padded));
                switch (Type)
                {
                    case "google.rpc.ErrorInfo":
                        var metadata = new Dictionary<string, string>();
                        foreach (var entry in fields.Messages(3)) metadata[entry.Text(1)] = entry.Text(2);
                        error.Metadata = metadata;
                        if (fields.Text(1) is { Length: > 0 } reason) error.Reason = reason;
                        break;
                    case "google.rpc.BadRequest":
                        error.Violations = fields.Messages(1).Select(each => new Violation
                        {
                            Field = each.Text(1),
                            Description = each.Text(2),
                            Reason = each.Text(3),
                        }).ToList();
                        break;
                    case "google.rpc.RetryInfo":
                        foreach (var delay in fields.Messages(1))
                            error.RetryAfter = TimeSpan.FromSeconds(delay.Number(1) + delay.Number(2) / 1e9);
                        break;
                }
            }
        }
    }
}
