// Without this, the compiler would drop the call to Trace.
#define TRACE
using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;

namespace TitleBout
{
    /// <summary>The credential and the caller's own headers. No error here shows a value.</summary>
    internal sealed class CallerHeaders
    {
        private readonly Uri address;
        private readonly string key;
        private readonly Func<IReadOnlyDictionary<string, string>> source;
        private Func<Task<string>> getToken;

        public CallerHeaders(Uri address, ClientOptions options)
        {
            if (new object[] { options.ApiKey, options.Token, options.GetToken }.Count(each => each != null) > 1)
                throw new ArgumentException("Set only one of ApiKey, Token and GetToken.", nameof(options));
            (this.address, source, getToken) = (address, options.Headers, options.GetToken);
            if (options.ApiKey != null) key = Checked(options.ApiKey, "ApiKey");
            if (key != null || getToken != null) WarnIfUnencrypted();
            if (options.Token != null) Use(Checked(options.Token, "Token"));
        }

        /// <summary>A client with a key signs in guests for others, and keeps its key.</summary>
        public void Use(string token)
        {
            getToken = () => Task.FromResult(token);
            WarnIfUnencrypted();
        }

        /// <summary>The key or the token, or null. A sign-in that fails, as it does offline, is a failed connection.</summary>
        public async Task<string> CredentialAsync()
        {
            if (key != null || getToken == null) return key;
            string token;
            try
            {
                token = await getToken();
            }
            catch (Exception cause)
            {
                throw new TitleBoutException(StatusCode.Unavailable, "GetToken failed.", cause);
            }
            return Checked(token, "What GetToken gives");
        }

        public Dictionary<string, string> ForAnAttempt(string credential)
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
            if (credential != null) headers["Authorization"] = $"Bearer {credential}";
            return headers;
        }

        private static string Checked(string secret, string name) =>
            secret?.Trim() is { Length: > 0 } trimmed && trimmed.All(IsVisible)
                ? trimmed
                : throw new ArgumentException($"{name} must be visible ASCII characters, with no spaces.", "options");

        private void WarnIfUnencrypted()
        {
            if (address.Scheme != "https" && !address.IsLoopback)
                Warn($"The {(key != null ? "API key" : "player's token")} goes to {address.Authority} unencrypted.");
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
