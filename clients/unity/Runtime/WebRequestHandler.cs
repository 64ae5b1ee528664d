#if !UNITY_WEBGL || UNITY_EDITOR
using System;
using System.Net;
using System.Net.Http;
using System.Net.Security;
using System.Security.Cryptography.X509Certificates;
using System.Threading;
using System.Threading.Tasks;

namespace TitleBout
{
    /// <summary>Posts through HttpWebRequest, since Mono's own handler shows no client certificate.</summary>
    internal sealed class WebRequestHandler : HttpMessageHandler
    {
        // Mono pools connections for the whole process, whatever they have trusted or shown.
        private readonly string pool = Guid.NewGuid().ToString();

        public X509Certificate2 ClientCertificate { get; set; }

        /// <summary>Null leaves the verdict to the system.</summary>
        public RemoteCertificateValidationCallback Trusts { get; set; }

        protected override async Task<HttpResponseMessage> SendAsync(
            HttpRequestMessage message, CancellationToken cancellationToken)
        {
            var request = WebRequest.CreateHttp(message.RequestUri);
            if (message.RequestUri.IsLoopback) request.Proxy = null;
            request.Method = message.Method.Method;
            request.ConnectionGroupName = pool;
            request.AllowAutoRedirect = false;
            request.Timeout = request.ReadWriteTimeout = Timeout.Infinite;
            request.ServicePoint.Expect100Continue = false;
            request.ServerCertificateValidationCallback = Trusts;
            request.ClientCertificates.Add(ClientCertificate);
            request.ContentType = message.Content.Headers.ContentType.ToString();
            foreach (var header in message.Headers)
            {
                // HttpWebRequest throws if it is given one of the headers that it writes itself.
                if (header.Key == "User-Agent") request.UserAgent = string.Join(" ", header.Value);
                else if (!WebHeaderCollection.IsRestricted(header.Key))
                    request.Headers[header.Key] = string.Join(",", header.Value);
            }
            var body = await message.Content.ReadAsByteArrayAsync();
            request.ContentLength = body.Length;
            using var aborting = cancellationToken.Register(request.Abort);
            using (var upload = await request.GetRequestStreamAsync())
                await upload.WriteAsync(body, 0, body.Length, cancellationToken);
            var response = await ResponseAsync(request);
            var reply = new HttpResponseMessage(response.StatusCode)
            {
                Content = new StreamContent(response.GetResponseStream()),
            };
            foreach (var name in response.Headers.AllKeys)
                reply.Headers.TryAddWithoutValidation(name, response.Headers[name]);
            return reply;
        }

        private static async Task<HttpWebResponse> ResponseAsync(HttpWebRequest request)
        {
            try
            {
                return (HttpWebResponse)await request.GetResponseAsync();
            }
            catch (WebException error) when (error.Response is HttpWebResponse refusal)
            {
                return refusal;
            }
        }
    }
}
#endif
