#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace FpSim
{
    /// <summary>Holds still the arrays that a definition points at, for one call.</summary>
    internal sealed unsafe class Pins : IDisposable
    {
        private readonly List<GCHandle> _handles = new List<GCHandle>();

        internal byte* Add(string? text) => Add(Interop.Encode(text));

        internal byte* Add(byte[]? bytes)
        {
            if (bytes == null) return null;
            _handles.Add(GCHandle.Alloc(bytes, GCHandleType.Pinned));
            return (byte*)_handles[^1].AddrOfPinnedObject();
        }

        public void Dispose() => _handles.ForEach(handle => handle.Free());
    }
}
