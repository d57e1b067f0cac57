#nullable enable
using System;

namespace FpSim
{
    /// <summary>Runs matches of one game over QUIC, on a thread of its own. It admits everybody.</summary>
    public sealed partial class Server : IDisposable
    {
        private readonly NativeServer _handle;
        private readonly Callbacks _callbacks;

        internal Server(NativeServer handle, Callbacks callbacks) => (_handle, _callbacks) = (handle, callbacks);

        /// <summary>The first exception that the game has thrown here. It ended only its own match.</summary>
        public Exception? Fault => _callbacks.Fault;

        private NativeServer Handle => _callbacks.IsFree ? throw new ObjectDisposedException(nameof(Server)) : _handle;

        /// <summary>Stops the matches and tells the clients, which blocks briefly.</summary>
        public void Dispose()
        {
            Native.fp_server_destroy(_handle).CheckUnlessStale();
            _callbacks.Free();
        }
    }

    /// <summary>What a server is started with.</summary>
    public sealed unsafe class ServerOptions
    {
        private Config _config;

        /// <summary>Two teams of two, on a free port of loopback.</summary>
        public ServerOptions()
        {
            var def = NativeServerDef.Default;
            (Teams, TeamSize, TickRate, Ticks) = ((int)def.Teams, (int)def.TeamSize, (int)def.TickRate, (int)def.Ticks);
            MaxWait = TimeSpan.FromMilliseconds(def.MaxWaitMs);
        }

        /// <summary>As <c>address:port</c>.</summary>
        public string? Listen { get; set; }

        /// <summary>In each match.</summary>
        public int Teams { get; set; }

        /// <summary>Seats in each team.</summary>
        public int TeamSize { get; set; }

        /// <summary>Ticks a second. The default is 60.</summary>
        public int TickRate { get; set; }

        /// <summary>A match ends after this many ticks at the latest. The default is 216,000.</summary>
        public int Ticks { get; set; }

        /// <summary>After this wait, a match starts with its free seats vacant. The default is 20 s.</summary>
        public TimeSpan MaxWait { get; set; }

        /// <summary>A chain in PEM. If it is null, the server makes a certificate of its own.</summary>
        public string? Certificate { get; set; }

        /// <summary>The certificate's private key, in PEM.</summary>
        public string? Key { get; set; }

        /// <summary>A folder to record each match in.</summary>
        public string? Replays { get; set; }

        /// <summary>Whether it only puts inputs in order. By default it runs the game too.</summary>
        public bool Relay { get; set; }

        /// <summary>Sets the configuration of every match, and returns these options.</summary>
        public ServerOptions SetConfig<T>(T config) where T : unmanaged
        {
            _config = Config.Of(config);
            return this;
        }

        internal NativeServerDef ToNative(Declared config, Pins pins)
        {
            var def = NativeServerDef.Default;
            (def.Teams, def.TeamSize) = (Interop.Unsigned(Teams, nameof(Teams)), Interop.Unsigned(TeamSize, nameof(TeamSize)));
            (def.TickRate, def.Ticks) = (Interop.Unsigned(TickRate, nameof(TickRate)), Interop.Unsigned(Ticks, nameof(Ticks)));
            (def.MaxWaitMs, def.Relay, def.ConfigSize) = (Interop.Milliseconds(MaxWait), Relay, _config.Size);
            def.Listen = pins.Add(Listen);
            def.Certificate = pins.Add(Certificate);
            def.Key = pins.Add(Key);
            def.Replays = pins.Add(Replays);
            def.Config = _config.ToNative(config, pins);
            return def;
        }
    }
}
