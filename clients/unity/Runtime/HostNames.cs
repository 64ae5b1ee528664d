#if !UNITY_WEBGL || UNITY_EDITOR
using System;
using System.Collections.Generic;
using System.Linq;
using System.Net;
using System.Security.Cryptography.X509Certificates;
using System.Text;

namespace TitleBout
{
    /// <summary>Whether a certificate is for a host, which Mono does not say of a private one.</summary>
    internal static class HostNames
    {
        private const string AlternativeNames = "2.5.29.17";
        private const byte DnsName = 0x82, IpAddress = 0x87;

        public static bool Cover(X509Certificate2 certificate, Uri url)
        {
            var extension = certificate.Extensions[AlternativeNames]?.RawData ?? Array.Empty<byte>();
            var names = Items(extension).SelectMany(list => Items(list.Value)).ToLookup(n => n.Tag, n => n.Value);
            var isAddress = IPAddress.TryParse(url.DnsSafeHost, out var address);
            if (isAddress && names[IpAddress].Any(address.GetAddressBytes().SequenceEqual)) return true;
            // As in .NET, the subject counts only if no host is listed.
            var hosts = names[DnsName].Select(Encoding.ASCII.GetString)
                .DefaultIfEmpty(certificate.GetNameInfo(X509NameType.SimpleName, false));
            var host = url.IdnHost.TrimEnd('.');
            var dot = host.IndexOf('.');
            var wildcard = isAddress || dot < 0 ? host : "*" + host.Substring(dot);
            return hosts.Intersect(new[] { host, wildcard }, StringComparer.OrdinalIgnoreCase).Any();
        }

        // .NET Standard has no reader for DER, where an item is a tag, a length and that many bytes.
        private static IEnumerable<(byte Tag, byte[] Value)> Items(byte[] der)
        {
            for (var at = 0; at + 2 <= der.Length;)
            {
                var tag = der[at++];
                int length = der[at++];
                if (length >= 0x80)
                {
                    var digits = length - 0x80;
                    if (digits > 3) yield break;
                    length = der.Skip(at).Take(digits).Aggregate(0, (sum, digit) => sum * 256 + digit);
                    at += digits;
                }
                if (length > der.Length - at) yield break;
                yield return (tag, new ArraySegment<byte>(der, at, length).ToArray());
                at += length;
            }
        }
    }
}
#endif
