// Without this, the compiler would drop the call to Trace.
#define TRACE
using System;
using System.Collections.Generic;
using System.Linq;

namespace TitleBout
{
    /// <summary>The API key and the caller's own headers. No error here shows a value.</summary>
    internal sealed class CallerHeaders
    {
        private readonly string key;
        private readonly Func<IReadOnlyDictionary<string, string>> source;

        public CallerHeaders(Uri address, ClientOptions options)
        {
            key = options.ApiKey?.Trim();
            source = options.Headers;
            if (key == null) return;
            if (key == "" || !key.All(IsVisible))
                throw new ArgumentException("ApiKey must be visible ASCII characters, with no spaces.", nameof(options));
            if (address.Scheme != "https" && !address.IsLoopback)
                Warn($"The API key goes to {address.Authority} unencrypted.");
        }

        public Dictionary<string, string> ForAnAttempt()
        {
            var headers = new Dictionary<string, string>(StringComparer.OrdinalIgnoreCase);
            foreach (var header in source?.Invoke() ?? new Dictionary<string, string>())
            {
                if (header.Key == "" || !header.Key.All(letter => IsVisible(letter) && IsInName(letter)))
                    throw new ArgumentException("Headers: each name must have only letters, digits, '-', '_' and '.'.");
                if (header.Value?.All(letter => letter == ' ' || IsVisible(letter)) != true)
                    throw new ArgumentException($"Headers: the value of {header.Key} must be printable ASCII text.");
                headers[header.Key] = header.Value;
            }
            if (key != null) headers["Authorization"] = $"Bearer {key}";
            return headers;
        }

        private static bool IsVisible(char letter) => letter is >= '!' and <= '~';

        private static bool IsInName(char letter) => char.IsLetterOrDigit(letter) || letter is '-' or '_' or '.';

        private static void Warn(string message) =>
#if UNITY_5_3_OR_NEWER
            UnityEngine.Debug.LogWarning(message);
#else
            System.Diagnostics.Trace.TraceWarning(message);
#endif
    }
}
