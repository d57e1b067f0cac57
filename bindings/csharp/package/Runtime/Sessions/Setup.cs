#nullable enable

namespace FpSim
{
    /// <summary>Everything that decides a match, apart from the inputs. A handshake refuses a peer with another.</summary>
    public sealed unsafe class Setup
    {
        private Config _config;

        /// <summary>A match for 1 to 64 seats.</summary>
        public Setup(int players) : this(NativeSetup.Default, default) => Players = players;

        internal Setup(in NativeSetup setup, Declared config)
        {
            (Players, TickRate, Ticks, Seed) = ((int)setup.Players, (int)setup.TickRate, (int)setup.Ticks, setup.Seed);
            _config = new Config(setup.Config, (int)setup.ConfigSize, config.Type);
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
            _config = Config.Of(config);
            return this;
        }

        /// <summary>The game's own choices.</summary>
        public T GetConfig<T>() where T : unmanaged => _config.Get<T>();

        internal NativeSetup ToNative(Declared config, Pins pins)
        {
            var setup = NativeSetup.Default;
            (setup.Players, setup.Seed) = (Interop.Unsigned(Players, nameof(Players)), Seed);
            (setup.TickRate, setup.Ticks) = (Interop.Unsigned(TickRate, nameof(TickRate)), Interop.Unsigned(Ticks, nameof(Ticks)));
            setup.Config = _config.ToNative(config, pins);
            setup.ConfigSize = _config.Size;
            return setup;
        }
    }
}
