#if !UNITY_WEBGL || UNITY_EDITOR
using System.Linq;
using System.Net.Http;
using System.Net.Security;
using System.Security.Cryptography;
using System.Security.Cryptography.X509Certificates;
using System.Threading;

namespace TitleBout
{
    /// <summary>An HttpClient that trusts a private authority, or shows a certificate.</summary>
    internal static class PrivateTls
    {
        private const string ServerAuthentication = "1.3.6.1.5.5.7.3.1";

        public static HttpClient Http(X509Certificate2 ca, X509Certificate2 clientCertificate)
        {
            var handler = new HttpClientHandler();
            if (clientCertificate != null) handler.ClientCertificates.Add(clientCertificate);
            if (ca != null)
            {
                // The system's verdict on the name stands; only its verdict on the chain is replaced.
                handler.ServerCertificateCustomValidationCallback = (_, leaf, shown, errors) =>
                    (errors & ~SslPolicyErrors.RemoteCertificateChainErrors) == 0 && LeadsTo(ca, leaf, shown);
            }
            return new HttpClient(handler) { Timeout = Timeout.InfiniteTimeSpan };
        }

        // .NET Standard cannot be given roots, so any root is allowed, and then compared with ours.
        private static bool LeadsTo(X509Certificate2 ca, X509Certificate2 leaf, X509Chain shown)
        {
            using var chain = new X509Chain();
            var policy = chain.ChainPolicy;
            policy.RevocationMode = X509RevocationMode.NoCheck;
            policy.VerificationFlags = X509VerificationFlags.AllowUnknownCertificateAuthority;
            policy.ApplicationPolicy.Add(new Oid(ServerAuthentication));
            policy.ExtraStore.Add(ca);
            foreach (var link in shown.ChainElements) policy.ExtraStore.Add(link.Certificate);
            return chain.Build(leaf)
                && chain.ChainElements[chain.ChainElements.Count - 1].Certificate.RawData.SequenceEqual(ca.RawData);
        }
    }
}
#endif
