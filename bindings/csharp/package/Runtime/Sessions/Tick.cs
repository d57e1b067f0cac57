#nullable enable

namespace FpSim
{
    /// <summary>
    /// The inputs of one tick, and the way out for its events. Nothing here tells a prediction from the real thing, so a
    /// game cannot come to depend on that.
    /// </summary>
    public readonly unsafe partial struct Tick
    {
        private readonly DeclaredTypes _types;

        internal Tick(NativeTick handle, DeclaredTypes types) => (Handle, _types) = (handle, types);

        private NativeTick Handle { get; }

        /// <summary>A seat's input. Any value may come from a peer, so clamp it.</summary>
        public T GetInput<T>(int seat) where T : unmanaged
        {
            T input;
            Native.fp_tick_get_input(Handle, Interop.Unsigned(seat, nameof(seat)), &input, _types.Input.SizeOf<T>()).Check();
            return input;
        }

        /// <summary>A seat's command on this tick, and who gave it, if anybody did.</summary>
        public CommandSource GetCommand<T>(int seat, out T command) where T : unmanaged
        {
            T given;
            CommandSource source;
            Native.fp_tick_get_command(Handle, Interop.Unsigned(seat, nameof(seat)), &given, _types.Command.SizeOf<T>(), &source).Check();
            command = given;
            return source;
        }

        /// <summary>
        /// Delivers an event as soon as it is predicted, and later confirms or cancels it. Events with the same id a few
        /// ticks apart count as one that a rollback has moved, so build the id from who and what.
        /// </summary>
        public void EmitPredicted<T>(ulong id, T data) where T : unmanaged =>
            Native.fp_tick_emit_predicted(Handle, id, &data, _types.Event.SizeOf<T>()).Check();

        /// <summary>Delivers an event once this tick is certain.</summary>
        public void EmitConfirmed<T>(T data) where T : unmanaged =>
            Native.fp_tick_emit_confirmed(Handle, &data, _types.Event.SizeOf<T>()).Check();

        /// <summary>Makes this tick the last. The match ends once it is certain.</summary>
        public void Finish<T>(T outcome) where T : unmanaged =>
            Native.fp_tick_finish(Handle, &outcome, _types.Outcome.SizeOf<T>()).Check();

        /// <summary>Makes this tick the last, in a game that has no type of outcome.</summary>
        public void Finish() => Native.fp_tick_finish(Handle, null, 0).Check();
    }
}
