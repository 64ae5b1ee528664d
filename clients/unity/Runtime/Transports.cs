using System;

namespace TitleBout
{
    /// <summary>Picks the transport that can honour a client's options.</summary>
    internal static class Transports
    {
        public static ITransport For(Uri address, ClientOptions options)
        {
            if (options.Ca == null && options.ClientCertificate == null) return options.Transport ?? Default(address);
            const string both = "Ca and ClientCertificate";
            if (address.Scheme != "https")
                throw new ArgumentException($"{both} need an https address.", nameof(address));
            if (options.Transport != null)
                throw new ArgumentException($"{both} cannot apply to a Transport of your own.", nameof(options));
            if (options.ClientCertificate is { HasPrivateKey: false })
                throw new ArgumentException("ClientCertificate has no private key.", nameof(options));
#if UNITY_WEBGL && !UNITY_EDITOR
            throw new PlatformNotSupportedException($"{both} cannot be set in WebGL, where the browser does TLS.");
#else
            // UnityWebRequest shows no client certificate, and lets us check neither chain nor name.
            return new HttpClientTransport(PrivateTls.Http(address, options.Ca, options.ClientCertificate));
#endif
        }

        private static ITransport Default(Uri address) =>
#if UNITY_WEBGL && !UNITY_EDITOR
            new UnityWebRequestTransport();
#elif UNITY_5_3_OR_NEWER
            // UnityWebRequest cannot be told to pass by the system's proxy.
            address.IsLoopback ? new HttpClientTransport() : new UnityWebRequestTransport();
#else
            new HttpClientTransport();
#endif
    }
}
