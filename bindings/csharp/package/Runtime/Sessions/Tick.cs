#nullable enable

namespace FpSim
{
    public readonly unsafe partial struct Tick
    {
        /// <summary>A seat's input. Any value may come from a peer, so clamp it.</summary>
        public T GetInput<T>(int seat) where T : unmanaged
        {
            T input;
            Native.fp_tick_get_input(this, Interop.Unsigned(seat), &input, (nuint)sizeof(T)).Check();
            return input;
        }

        /// <summary>A seat's command on this tick, and who gave it, if anybody did.</summary>
        public CommandSource GetCommand<T>(int seat, out T command) where T : unmanaged
        {
            T given;
            CommandSource source;
            Native.fp_tick_get_command(this, Interop.Unsigned(seat), &given, (nuint)sizeof(T), &source).Check();
            command = given;
            return source;
        }

        /// <summary>
        /// Delivers an event as soon as it is predicted, and later confirms or cancels it. Events with the same id a few
        /// ticks apart count as one that a rollback has moved, so build the id from who and what.
        /// </summary>
        public void EmitPredicted<T>(ulong id, T data) where T : unmanaged =>
            Native.fp_tick_emit_predicted(this, id, &data, (nuint)sizeof(T)).Check();

        /// <summary>Delivers an event once this tick is certain.</summary>
        public void EmitConfirmed<T>(T data) where T : unmanaged => Native.fp_tick_emit_confirmed(this, &data, (nuint)sizeof(T)).Check();

        /// <summary>Makes this tick the last. The match ends once it is certain.</summary>
        public void Finish<T>(T outcome) where T : unmanaged => Native.fp_tick_finish(this, &outcome, (nuint)sizeof(T)).Check();

        /// <summary>Makes this tick the last, in a game that has no type of outcome.</summary>
        public void Finish() => Native.fp_tick_finish(this, null, 0).Check();
    }
}
