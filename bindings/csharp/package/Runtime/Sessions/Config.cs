#nullable enable
using System;
using System.Runtime.InteropServices;

namespace FpSim
{
    /// <summary>A game's configuration with its type. The default is none.</summary>
    internal readonly unsafe struct Config
    {
        private readonly byte[]? _bytes;
        private readonly Type? _type;

        internal Config(void* value, int size, Type? type) => (_bytes, _type) = (new ReadOnlySpan<byte>(value, size).ToArray(), type);

        internal nuint Size => Interop.Capacity(_bytes);

        internal static Config Of<T>(T value) where T : unmanaged => new Config(&value, sizeof(T), typeof(T));

        internal T Get<T>() where T : unmanaged =>
            typeof(T) == _type
                ? MemoryMarshal.Read<T>(_bytes)
                : throw new ArgumentException($"The type of the configuration is {_type?.Name ?? "none"}, not {typeof(T).Name}.");

        internal byte* ToNative(Declared declared, Pins pins)
        {
            declared.Require(_type);
            return pins.Add(_bytes);
        }
    }
}
