#if !UNITY_WEBGL || UNITY_EDITOR
using System;
using System.Linq;
using System.Net.Http;
using System.Net.Security;
using System.Security.Authentication;
using System.Security.Cryptography;
using System.Security.Cryptography.X509Certificates;
using System.Threading;

namespace TitleBout
{
    /// <summary>An HttpClient that trusts a private authority, or shows a certificate.</summary>
    internal static class PrivateTls
    {
        private const string ServerAuthentication = "1.3.6.1.5.5.7.3.1";
        // Key usage, alternative names, basic constraints and purposes.
        private static readonly string[] Understood = { "2.5.29.15", "2.5.29.17", "2.5.29.19", "2.5.29.37" };
        private static readonly bool IsMono = Type.GetType("Mono.Runtime") != null;

        public static HttpClient Http(Uri address, X509Certificate2 ca, X509Certificate2 clientCertificate)
        {
            HttpMessageHandler handler;
            if (IsMono && clientCertificate != null)
                handler = new WebRequestHandler { ClientCertificate = clientCertificate, Trusts = ca == null ? null : Trusts };
            else
            {
                var standard = new HttpClientHandler { UseProxy = !address.IsLoopback };
                if (clientCertificate != null) standard.ClientCertificates.Add(clientCertificate);
                if (ca != null) standard.ServerCertificateCustomValidationCallback = Trusts;
                handler = standard;
            }
            return new HttpClient(handler) { Timeout = Timeout.InfiniteTimeSpan };

            // The system's verdict on the chain is replaced. Mono then gives none on the name.
            bool Trusts(object _, X509Certificate certificate, X509Chain shown, SslPolicyErrors errors)
            {
                if ((errors & ~SslPolicyErrors.RemoteCertificateChainErrors) != 0) return false;
                using var leaf = new X509Certificate2(certificate.GetRawCertData());
                try
                {
                    return HostNames.Cover(leaf, address) && LeadsTo(ca, leaf, shown);
                }
                catch (Exception error) when (error is NotSupportedException or CryptographicException)
                {
                    var hint = IsMono ? " With Ca set, Mono needs certificates with RSA keys." : "";
                    throw new AuthenticationException($"The certificate cannot be checked: {error.Message}{hint}");
                }
            }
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
            var isBuilt = chain.Build(leaf);
            var links = chain.ChainElements.Cast<X509ChainElement>().ToList();
            return (IsMono ? links.All(IsSoundOnMono) : isBuilt)
                && links.Count > 0 && links.Last().Certificate.RawData.SequenceEqual(ca.RawData);
        }

        // Mono reads neither a certificate's names nor its purposes, and refuses them if they are critical.
        private static bool IsSoundOnMono(X509ChainElement link)
        {
            const X509ChainStatusFlags excused = X509ChainStatusFlags.UntrustedRoot | X509ChainStatusFlags.InvalidExtension;
            var extensions = link.Certificate.Extensions.Cast<X509Extension>().ToList();
            return link.ChainElementStatus.All(each => (each.Status & ~excused) == 0)
                && extensions.All(each => !each.Critical || Understood.Contains(each.Oid.Value))
                && extensions.OfType<X509EnhancedKeyUsageExtension>().All(
                    each => each.EnhancedKeyUsages.Cast<Oid>().Any(purpose => purpose.Value == ServerAuthentication));
        }
    }
}
#endif
