using System;
using System.Collections.Generic;
using System.Security.Cryptography.X509Certificates;
using System.Threading.Tasks;

namespace TitleBout
{
    /// <summary>The settings of a <see cref="Client"/>, which reads them once.</summary>
    public sealed class ClientOptions
    {
        /// <summary>Sent with every call. A key inside a shipped game is not a secret.</summary>
        public string ApiKey { get; set; }

        /// <summary>In place of a key: a player's token, such as a guest's that you have stored.</summary>
        public string Token { get; set; }

        /// <summary>In place of a key or a token: gives the player's fresh JWT for each attempt at a call.</summary>
        public Func<Task<string>> GetToken { get; set; }

        /// <summary>The one root to trust, in place of the system's. Not in WebGL.</summary>
        public X509Certificate2 Ca { get; set; }

        /// <summary>Shown to the server, for mutual TLS; with its private key. Not in WebGL.</summary>
        public X509Certificate2 ClientCertificate { get; set; }

        /// <summary>Gives further headers, such as traceparent, for each attempt at a call.</summary>
        public Func<IReadOnlyDictionary<string, string>> Headers { get; set; }

        /// <summary>For each call, with its retries. By default it suits the call.</summary>
        public TimeSpan? Timeout { get; set; }

        /// <summary>Whether to try again when the server is away or overloaded.</summary>
        public bool Retry { get; set; } = true;

        /// <summary>By default HttpClient, or UnityWebRequest in Unity if no certificate is set.</summary>
        public ITransport Transport { get; set; }
    }
}
