using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using System.Text.RegularExpressions;
using System.Threading.Tasks;
using TitleBout.V1;

namespace TitleBout
{
    /// <summary>Sends a long request in pieces, which shrink until the server takes them.</summary>
    internal static class Pieces
    {
        /// <summary>Gives each piece's reply. No items are one piece, so that the rest is still checked.</summary>
        /// <param name="total">How many items there are.</param>
        /// <param name="most">How many a server takes at once by default.</param>
        /// <param name="request">What <paramref name="send"/> sends.</param>
        /// <param name="select">Puts the items with this start and count into the request.</param>
        /// <param name="send">Makes one call.</param>
        /// <param name="failAlone">The reply for an item that is too large by itself.</param>
        public static async Task<List<TReply>> SendAsync<TReply>(
            int total, int most, object request, Action<int, int> select, Func<Task<TReply>> send,
            Func<Error, TReply> failAlone = null)
        {
            var replies = new List<TReply>();
            var (start, count, mostBytes) = (0, Math.Min(most, total), SdkNumbers.DefaultMessageBytes);
            do
            {
                select(start, count);
                var bytes = Encoding.UTF8.GetByteCount(MessageJson.Write(request));
                if (count > 1 && bytes > mostBytes)
                {
                    count /= 2;
                    continue;
                }
                try
                {
                    replies.Add(await send());
                }
                catch (TitleBoutException error) when (count > 1 && IsTooLarge(error))
                {
                    error.Metadata.TryGetValue("allowed", out var text);
                    if (LimitsCount(error) && int.TryParse(text, out var allowed) && allowed > 0 && allowed < count)
                        count = most = allowed;
                    else
                        // The other limits do not count JSON's bytes, so all that is known is "fewer".
                        mostBytes = bytes / 4 * 3;
                    continue;
                }
                catch (TitleBoutException error) when (count == 1 && failAlone != null && IsTooLarge(error))
                {
                    var metadata = error.Metadata.ToDictionary(each => each.Key, each => each.Value);
                    replies.Add(failAlone(new() { Reason = error.Reason, Message = error.Message, Metadata = metadata }));
                }
                catch (TitleBoutException error) when (start > 0 && error.Violations.Count > 0)
                {
                    throw Shifted(error, start);
                }
                start += count;
                count = Math.Min(2 * count, Math.Min(most, total - start));
            }
            while (start < total);
            return replies;
        }

        private static string Limit(TitleBoutException error) =>
            error.Code == StatusCode.ResourceExhausted && error.Metadata.TryGetValue("limit", out var name) ? name : "";

        private static bool LimitsCount(TitleBoutException error) =>
            Limit(error) is "max_batch" or "max_lookups" or "max_bouts";

        private static bool IsTooLarge(TitleBoutException error) => LimitsCount(error)
            || Limit(error) is "max_message_bytes" or "max_reply_bytes" or "max_body_bytes" or "max_json_values";

        /// <summary>The error, counting items from the start of the caller's list and not of one piece.</summary>
        private static TitleBoutException Shifted(TitleBoutException error, int start)
        {
            string Shift(string text) => Regex.Replace(
                text, @"(?<=\b(?:checks|bouts|rolls|columns)\[)[0-9]{1,9}(?=\])", at => $"{long.Parse(at.Value) + start}");

            foreach (var violation in error.Violations)
                (violation.Field, violation.Description) = (Shift(violation.Field), Shift(violation.Description));
            return new TitleBoutException(error.Code, Shift(error.Message))
            {
                Reason = error.Reason,
                Violations = error.Violations,
                Metadata = error.Metadata,
                RequestId = error.RequestId,
                RetryAfter = error.RetryAfter,
            };
        }
    }
}
