#nullable enable
using System;

namespace FpSim
{
    /// <summary>The peers that have a meaning of their own.</summary>
    public static class Peer
    {
        /// <summary>The peer that a client's packets go to and come from.</summary>
        public const uint Authority = Native.FP_PEER_AUTHORITY;

        /// <summary>In the peers of a mesh, a seat that this machine plays.</summary>
        public const uint Local = Native.FP_PEER_LOCAL;
    }

    /// <summary>
    /// One machine's part in a match, a sync test, or a replay being played. Once a frame: receive what has arrived,
    /// update, send each packet, handle each event, and draw. Use it from one thread at a time.
    /// </summary>
    public abstract unsafe partial class Session : IDisposable
    {
        private readonly NativeSession _handle;
        private readonly Callbacks _callbacks;
        private readonly byte[] _packet = new byte[Native.FP_MAX_PACKET_SIZE];

        private protected Session(NativeSession handle, Callbacks callbacks)
        {
            (_handle, _callbacks) = (handle, callbacks);
            (Predicted, Previous, Confirmed) = (GetView(View.Predicted), GetView(View.Previous), GetView(View.Confirmed));
        }

        /// <inheritdoc cref="View.Predicted"/>
        public Arena Predicted { get; }

        /// <inheritdoc cref="View.Previous"/>
        public Arena Previous { get; }

        /// <inheritdoc cref="View.Confirmed"/>
        public Arena Confirmed { get; }

        private protected IGame StartedGame
        {
            get
            {
                if (_callbacks.Game != null) return _callbacks.Game;
                IntPtr instance;
                Native.fp_session_get_instance(Handle, &instance).Check();
                return _callbacks.Game = Callbacks.GameOf(instance);
            }
        }

        private NativeSession Handle => _callbacks.IsFree ? throw new ObjectDisposedException(nameof(Session)) : _handle;

        /// <summary>
        /// Brings the match up to <paramref name="now"/>, measured from any one moment. <paramref name="controls"/> is
        /// asked for each local seat's input, once for each tick that falls due: in a frame, that may be never or several
        /// times. Keep the delegate in a field, or each frame makes a new one.
        /// </summary>
        public void Update<TInput>(TimeSpan now, Controls<TInput> controls) where TInput : unmanaged =>
            Native.fp_session_update(Handle, Interop.Microseconds(now), Use(controls), _callbacks.Context).Check(_callbacks);

        /// <summary>The same, where no seat has inputs: for an authority or a spectator.</summary>
        public void Update(TimeSpan now) =>
            Native.fp_session_update(Handle, Interop.Microseconds(now), IntPtr.Zero, IntPtr.Zero).Check(_callbacks);

        /// <summary>Plays one tick of a sync test.</summary>
        public void Step<TInput>(Controls<TInput> controls) where TInput : unmanaged =>
            Native.fp_session_step(Handle, Use(controls), _callbacks.Context).Check(_callbacks);

        /// <summary>Plays one tick of a replay.</summary>
        public void Step() => Native.fp_session_step(Handle, IntPtr.Zero, IntPtr.Zero).Check(_callbacks);

        /// <summary>Queues the command of a local seat, or an authority's for any seat. It takes effect exactly once.</summary>
        public void Command<T>(int seat, T command) where T : unmanaged =>
            Native.fp_session_command(Handle, Interop.Unsigned(seat, nameof(seat)), &command, _callbacks.Types.Command.SizeOf<T>()).Check();

        /// <summary>Takes the next event, if there is one. Poll them all after each update or step.</summary>
        public bool PollEvent(out SessionEvent happened)
        {
            NativeEvent polled;
            Native.fp_session_poll_event(Handle, &polled, (nuint)sizeof(NativeEvent)).Check();
            happened = new SessionEvent(polled, _callbacks.Types);
            return polled.Kind != EventKind.None;
        }

        /// <summary>Takes the next packet for your transport to send, if there is one. The next poll overwrites its bytes.</summary>
        public bool PollPacket(out uint peer, out ReadOnlySpan<byte> bytes)
        {
            NativePacket polled;
            Native.fp_session_poll_packet(Handle, &polled, (nuint)sizeof(NativePacket)).Check();
            new ReadOnlySpan<byte>(polled.Bytes, (int)polled.Count).CopyTo(_packet);
            bytes = _packet.AsSpan(0, (int)polled.Count);
            peer = polled.Peer;
            return polled.Count > 0;
        }

        /// <summary>Frees the session and its views. One that is connected to a server leaves its match.</summary>
        public void Dispose()
        {
            Native.fp_session_destroy(_handle).CheckUnlessStale();
            _callbacks.Free();
            GC.SuppressFinalize(this);
        }

        private IntPtr Use<TInput>(Controls<TInput> controls) where TInput : unmanaged
        {
            if (controls == null) throw new ArgumentNullException(nameof(controls));
            _callbacks.Types.Input.Require(typeof(TInput));
            // This throws for a session that is in a callback, before its controls are replaced.
            GetInfo();
            var writer = _callbacks.Writer as InputWriter<TInput> ?? new InputWriter<TInput>();
            (writer.Controls, _callbacks.Writer) = (controls, writer);
            return Callbacks.Controls;
        }
    }

    /// <summary>A <see cref="Session"/> that gives access to its game.</summary>
    public sealed class Session<TGame> : Session where TGame : class, IGame
    {
        internal Session(NativeSession handle, Callbacks callbacks) : base(handle, callbacks)
        {
        }

        /// <summary>The game, whose handles read any of the views. The client of a server has one once it has a match.</summary>
        public TGame Game => (TGame)StartedGame;
    }
}
