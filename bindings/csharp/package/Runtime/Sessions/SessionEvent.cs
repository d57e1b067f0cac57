#nullable enable
using System;
using System.Runtime.InteropServices;

namespace FpSim
{
    /// <summary>Something that happened in a session. What its kind does not have is zero.</summary>
    public unsafe struct SessionEvent
    {
        private readonly NativeEvent _event;
        private readonly Declared _declared;
        private fixed byte _data[Native.FP_MAX_MESSAGE_SIZE];

        internal SessionEvent(in NativeEvent polled, DeclaredTypes types)
        {
            (_event, _declared) = (polled, polled.Kind == EventKind.Finished ? types.Outcome : types.Event);
            Text = Interop.Decode(polled.Text);
            fixed (byte* data = _data) Buffer.MemoryCopy(polled.Data, data, Native.FP_MAX_MESSAGE_SIZE, (long)polled.DataSize);
        }

        /// <summary>What happened.</summary>
        public readonly EventKind Kind => _event.Kind;

        /// <summary>When.</summary>
        public readonly int Tick => (int)_event.Tick;

        /// <summary>What the tick gave a predicted event.</summary>
        public readonly ulong Id => _event.Id;

        /// <summary>Whether a confirmed event has come as a predicted one.</summary>
        public readonly bool WasPredicted => _event.WasPredicted;

        /// <summary>Of the final state.</summary>
        public readonly ulong Hash => _event.Hash;

        /// <summary>The seat that changed.</summary>
        public readonly int Seat => (int)_event.Seat;

        /// <summary>What it changed to.</summary>
        public readonly SeatStatus Status => _event.Status;

        /// <summary>The other machine.</summary>
        public readonly uint Peer => _event.Peer;

        /// <summary>A reason, a warning, or the report of a desync.</summary>
        public string Text { get; }

        /// <summary>Whether it has an event of the game's or an outcome.</summary>
        public readonly bool HasData => _event.DataSize > 0;

        /// <summary>The game's event or outcome. A match that ran out of time has none.</summary>
        public readonly T GetData<T>() where T : unmanaged
        {
            if (!HasData) throw new InvalidOperationException($"This {Kind} event has no data.");
            fixed (byte* data = _data) return MemoryMarshal.Read<T>(new ReadOnlySpan<byte>(data, (int)_declared.SizeOf<T>()));
        }
    }
}
