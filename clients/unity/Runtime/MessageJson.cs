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
            Converters = { new LongsAsText(), new OpenEnums() },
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

        /// <summary>Skips unknown fields, and reads an unknown enum name as Unspecified.</summary>
        /// <exception cref="JsonException">The text is not such a message.</exception>
        public static T Read<T>(string json) where T : class
        {
            using var reader = new JsonTextReader(new StringReader(json));
            return JsonSerializer.Create(Settings).Deserialize<T>(reader)
                ?? throw new JsonSerializationException($"The text holds no {typeof(T).Name}.");
        }

        internal static T Copy<T>(T message) where T : class => Read<T>(Write(message));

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
