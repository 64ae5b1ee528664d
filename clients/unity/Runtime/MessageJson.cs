using System;
using System.Collections;
using System.Globalization;
using System.IO;
using System.Reflection;
using Newtonsoft.Json;
using Newtonsoft.Json.Converters;
using Newtonsoft.Json.Serialization;

namespace TitleBout
{
    /// <summary>Writes and reads messages as the server's JSON, whatever a game's own settings are.</summary>
    public static class MessageJson
    {
        private static readonly JsonSerializerSettings Settings = new()
        {
            CheckAdditionalContent = true,
            ContractResolver = new WithoutEmptyLists(),
            Converters = { new LongsAsText(), new StringEnumConverter() },
            // A name that looks like a date is still a name.
            DateParseHandling = DateParseHandling.None,
            // The default of an optional number is null, so its zero is sent.
            DefaultValueHandling = DefaultValueHandling.Ignore,
            MetadataPropertyHandling = MetadataPropertyHandling.Ignore,
            NullValueHandling = NullValueHandling.Ignore,
        };

        /// <summary>Leaves out what is not set, so that an older server meets no new field.</summary>
        public static string Write(object message)
        {
            using var text = new StringWriter(CultureInfo.InvariantCulture);
            JsonSerializer.Create(Settings).Serialize(text, message);
            return text.ToString();
        }

        /// <summary>Loads a message whole, or not at all.</summary>
        /// <exception cref="JsonException">The text is not such a message, or has an unknown name.</exception>
        public static T Read<T>(string json) where T : class
        {
            var serializer = JsonSerializer.Create(Settings);
            serializer.MissingMemberHandling = MissingMemberHandling.Error;
            return Parse<T>(json, serializer);
        }

        /// <summary>Skips a newer server's fields, and reads its enum names as Unspecified.</summary>
        internal static T ReadReply<T>(string json) where T : class
        {
            var serializer = JsonSerializer.Create(Settings);
            serializer.Converters.Insert(0, new OpenEnums());
            return Parse<T>(json, serializer);
        }

        internal static T Copy<T>(T message) where T : class => Read<T>(Write(message));

        private static T Parse<T>(string json, JsonSerializer serializer) where T : class
        {
            using var reader = new JsonTextReader(new StringReader(json));
            return serializer.Deserialize<T>(reader)
                ?? throw new JsonSerializationException($"The text holds no {typeof(T).Name}.");
        }

        private sealed class WithoutEmptyLists : DefaultContractResolver
        {
            protected override JsonProperty CreateProperty(MemberInfo member, MemberSerialization how)
            {
                var property = base.CreateProperty(member, how);
                if (typeof(ICollection).IsAssignableFrom(property.PropertyType))
                {
                    property.ShouldSerialize = owner =>
                        property.ValueProvider.GetValue(owner) is ICollection { Count: > 0 };
                }
                return property;
            }
        }

        private sealed class LongsAsText : JsonConverter
        {
            public override bool CanRead => false;

            public override bool CanConvert(Type type) =>
                type == typeof(long) || type == typeof(long?)
                || type == typeof(ulong) || type == typeof(ulong?);

            public override void WriteJson(JsonWriter writer, object value, JsonSerializer _) =>
                writer.WriteRawValue(FormattableString.Invariant($"\"{value}\""));

            public override object ReadJson(JsonReader reader, Type type, object old, JsonSerializer _) =>
                throw new NotSupportedException("Newtonsoft reads a number from text by itself.");
        }

        private sealed class OpenEnums : StringEnumConverter
        {
            public override object ReadJson(
                JsonReader reader, Type type, object old, JsonSerializer serializer)
            {
                try
                {
                    return base.ReadJson(reader, type, old, serializer);
                }
                catch (JsonSerializationException) when (reader.TokenType == JsonToken.String)
                {
                    return Enum.ToObject(Nullable.GetUnderlyingType(type) ?? type, 0);
                }
            }
        }
    }
}
