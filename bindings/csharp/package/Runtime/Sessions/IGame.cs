#nullable enable

namespace FpSim
{
    /// <summary>A started game. It holds handles and buffers; all that changes is in the arena, and rolls back with it.</summary>
    public interface IGame
    {
        /// <summary>
        /// Advances the state by one tick. It may run many times for the same tick. Both arguments expire when it returns.
        /// If it throws, so does the call that ran it, and the session can only be disposed.
        /// </summary>
        void Tick(Arena arena, Tick tick);
    }

    /// <summary>Gives a local player's next input. Each answer is used for exactly one tick.</summary>
    public delegate TInput Controls<out TInput>(Prompt prompt) where TInput : unmanaged;

    /// <summary>A request for a local player's next input.</summary>
    public readonly struct Prompt
    {
        internal Prompt(in NativePrompt prompt) => (Arena, Seat, Tick) = (prompt.Arena, (int)prompt.Seat, (int)prompt.Tick);

        /// <summary>The latest predicted state, for reading. It expires with the answer.</summary>
        public Arena Arena { get; }

        /// <summary>Whose input is wanted.</summary>
        public int Seat { get; }

        /// <summary>The tick that it is for.</summary>
        public int Tick { get; }
    }
}
