using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;

namespace TitleBout
{
    /// <summary>Just enough binary protobuf for error details. Bad bytes are a FormatException.</summary>
    internal sealed class WireFields
    {
        private const ulong Varint = 0, Fixed64 = 1, Delimited = 2, Fixed32 = 5;

        private readonly Dictionary<ulong, ulong> numbers = new();
        private readonly List<(ulong Field, byte[] Bytes)> runs = new();
        private readonly byte[] bytes;
        private int at;

        public WireFields(byte[] bytes)
        {
            this.bytes = bytes;
            while (at < bytes.Length)
            {
                var tag = TakeVarint();
                switch (tag & 7)
                {
                    case Varint: numbers[tag >> 3] = TakeVarint(); break;
                    case Delimited: runs.Add((tag >> 3, Take(TakeVarint()))); break;
                    case Fixed64: Take(8); break;
                    case Fixed32: Take(4); break;
                    default: throw new FormatException("A field has an unknown wire type.");
                }
            }
        }

        public long Number(ulong field) => numbers.TryGetValue(field, out var value) ? (long)value : 0;

        public string Text(ulong field) => Runs(field).Select(Encoding.UTF8.GetString).LastOrDefault() ?? "";

        public IEnumerable<WireFields> Messages(ulong field) => Runs(field).Select(run => new WireFields(run));

        private IEnumerable<byte[]> Runs(ulong field) =>
            runs.Where(run => run.Field == field).Select(run => run.Bytes);

        private ulong TakeVarint()
        {
            ulong value = 0;
            for (var shift = 0; shift < 64 && at < bytes.Length; shift += 7)
            {
                var next = bytes[at++];
                value |= (ulong)(next & 0x7F) << shift;
                if (next < 0x80) return value;
            }
            throw new FormatException("A number does not end.");
        }

        private byte[] Take(ulong count)
        {
            if (count > (ulong)(bytes.Length - at)) throw new FormatException("A field is cut short.");
            var run = new byte[count];
            Array.Copy(bytes, at, run, 0, run.Length);
            at += run.Length;
            return run;
        }
    }
}
