#nullable enable
using System;

namespace FpSim
{
    /// <summary>Everything that decides a match, apart from the inputs. A handshake refuses a peer with another.</summary>
    public sealed unsafe class Setup
    {
        private byte[] _config;

        /// <summary>A match for 1 to 64 seats.</summary>
        public Setup(int players) : this(NativeSetup.Default) => Players = players;

        internal Setup(in NativeSetup setup)
        {
            (Players, TickRate, Ticks, Seed) = ((int)setup.Players, (int)setup.TickRate, (int)setup.Ticks, setup.Seed);
            _config = new ReadOnlySpan<byte>(setup.Config, (int)setup.ConfigSize).ToArray();
        }

        /// <summary>The number of seats.</summary>
        public int Players { get; }

        /// <summary>Ticks a second, from 1 to 240. The default is 60.</summary>
        public int TickRate { get; set; }

        /// <summary>The match ends after this many ticks at the latest. The default and the limit is 2^30.</summary>
        public int Ticks { get; set; }

        /// <summary>For the game's random generator.</summary>
        public ulong Seed { get; set; }

        /// <summary>Sets the game's own choices, and returns this setup.</summary>
        public Setup SetConfig<T>(T config) where T : unmanaged
        {
            _config = new ReadOnlySpan<byte>(&config, sizeof(T)).ToArray();
            return this;
        }

        /// <summary>The game's own choices.</summary>
        public T GetConfig<T>() where T : unmanaged => Interop.Read<T>(_config);

        internal NativeSetup ToNative(Pins pins)
        {
            var setup = NativeSetup.Default;
            (setup.Players, setup.Seed) = (Interop.Unsigned(Players), Seed);
            (setup.TickRate, setup.Ticks) = (Interop.Unsigned(TickRate), Interop.Unsigned(Ticks));
            setup.Config = pins.Add(_config);
            setup.ConfigSize = (nuint)_config.Length;
            return setup;
        }
    }
}
