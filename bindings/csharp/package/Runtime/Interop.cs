#nullable enable
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace FpSim
{
    /// <summary>What the generated methods convert their arguments and results with.</summary>
    internal static unsafe class Interop
    {
        private static readonly UTF8Encoding Utf8 = new UTF8Encoding(false, throwOnInvalidBytes: true);

        internal static void Check(this Status status)
        {
            if (status != Status.Ok) throw new FpException(status, Decode(Native.fp_last_error()));
        }

        /// <summary>Throws the exception of a callback, if that is why the call failed.</summary>
        internal static void Check(this Status status, Callbacks callbacks)
        {
            if (status != Status.Ok) callbacks.ThrowFault();
            status.Check();
        }

        /// <summary>For <c>Dispose</c>, which may be called twice.</summary>
        internal static void CheckUnlessStale(this Status status)
        {
            if (status != Status.Stale) status.Check();
        }

        /// <summary>Whether a list was written whole. If not, the buffer is replaced by one that holds it.</summary>
        internal static bool Fits<T>(this Status status, ref T[] buffer, nuint count)
        {
            if (status != Status.Capacity)
            {
                status.Check();
                return true;
            }
            buffer = new T[Math.Max(checked((int)count), 2 * (int)Capacity(buffer))];
            return false;
        }

        internal static nuint Capacity<T>(T[]? buffer) => (nuint)(buffer?.Length ?? 0);

        internal static void CheckRoom(int length, int needed, string name)
        {
            if (length < needed) throw new ArgumentException($"It holds {length} of {needed} items.", name);
        }

        internal static uint Unsigned(int number, string name) =>
            number >= 0 ? (uint)number : throw new ArgumentOutOfRangeException(name, number, "It is negative.");

        internal static uint Milliseconds(TimeSpan time) => checked((uint)time.TotalMilliseconds);

        internal static ulong Microseconds(TimeSpan now) =>
            now.Ticks >= 0 ? (ulong)now.Ticks / 10 : throw new ArgumentOutOfRangeException(nameof(now), "It is negative.");

        internal static byte ToByte(this bool value) => value ? (byte)1 : (byte)0;

        internal static byte[]? Encode(string? text)
        {
            if (text == null) return null;
            if (text.Contains('\0')) throw new ArgumentException("A text cannot hold a zero.", nameof(text));
            return Utf8.GetBytes(text + "\0");
        }

        internal static string Decode(byte* text) => *text == 0 ? "" : Marshal.PtrToStringUTF8((IntPtr)text)!;
    }
}
