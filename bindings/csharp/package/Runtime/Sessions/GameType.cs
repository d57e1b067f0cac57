#nullable enable
using System;

namespace FpSim
{
    /// <summary>A game's name and types, from which its sessions are started.</summary>
    public sealed unsafe class GameType<TGame> where TGame : class, IGame
    {
        private readonly string _name;
        private readonly uint _version;
        private readonly Func<Arena, Setup, TGame> _start;
        private readonly DeclaredTypes _types;

        /// <summary>Describes a game. Leave out each type that it has no need of.</summary>
        /// <param name="name">Names the game in handshakes and replays.</param>
        /// <param name="start">Adds the game's regions to an empty arena, and builds the state of tick 0.</param>
        /// <param name="input">What one player holds down during one tick: at most 64 bytes.</param>
        /// <param name="command">A one-off order that must not be lost or repeated: at most 1,024 bytes.</param>
        /// <param name="config">What is chosen before the match: at most 1,024 bytes.</param>
        /// <param name="outcome">The result of a match: at most 1,024 bytes.</param>
        /// <param name="events">What a tick tells the presentation: at most 256 bytes.</param>
        /// <param name="version">Raise it whenever the same inputs would give another state.</param>
        public GameType(
            string name, Func<Arena, Setup, TGame> start, StateType? input = null, StateType? command = null,
            StateType? config = null, StateType? outcome = null, StateType? events = null, int version = 1)
        {
            (_name, _version) = (name, Interop.Unsigned(version, nameof(version)));
            _start = start ?? throw new ArgumentNullException(nameof(start));
            _types = new DeclaredTypes(input, command, config, outcome, events);
        }

        private delegate Status Starter(NativeGameDef* game, NativeSetup* setup, Settings* settings, Pins pins, NativeSession* session);

        /// <summary>Starts a match with every seat on this machine, no input delay and no network.</summary>
        public Session<TGame> StartLocal(Setup setup, Settings? settings = null) =>
            Start(setup, settings, (game, match, own, _, session) => Native.fp_session_start_local(game, match, own, session));

        /// <summary>
        /// Starts a peer-to-peer match over your own transport. For each seat, <paramref name="peers"/> has
        /// <see cref="Peer.Local"/> or a number of your choice for the machine that plays it.
        /// </summary>
        public Session<TGame> StartMesh(Setup setup, uint[] peers, Settings? settings = null) =>
            Start(setup, settings, (game, match, own, _, session) =>
            {
                fixed (uint* first = peers) return Native.fp_session_start_mesh(game, match, first, Interop.Capacity(peers), own, session);
            });

        /// <summary>
        /// Starts the client of an authority over your own transport. <paramref name="seats"/> has a bit for each seat
        /// that it was admitted to; with none it is a spectator.
        /// </summary>
        public Session<TGame> StartClient(Setup setup, ulong seats, Settings? settings = null) =>
            Start(setup, settings, (game, match, own, _, session) => Native.fp_session_start_client(game, match, seats, own, session));

        /// <summary>
        /// Starts the authority of a match over your own transport. Unless it is a relay it also runs the game, and
        /// repairs a client that desyncs.
        /// </summary>
        public Session<TGame> StartAuthority(Setup setup, bool relay = false, Settings? settings = null) =>
            Start(setup, settings, (game, match, own, _, session) =>
                Native.fp_session_start_authority(game, match, relay.ToByte(), own, session));

        /// <summary>
        /// Starts a local match in which every step rolls back 1 to 120 ticks, and throws with the fields that come out
        /// differently. It finds what a game keeps outside its arena.
        /// </summary>
        public Session<TGame> StartSyncTest(Setup setup, int depth) =>
            Start(setup, null, (game, match, _, _, session) =>
                Native.fp_session_start_sync_test(game, match, Interop.Unsigned(depth, nameof(depth)), session));

        /// <summary>Starts to play a replay file.</summary>
        public Session<TGame> StartReplay(byte[] file) =>
            Start(null, null, (game, _, _, pins, session) =>
                Native.fp_session_start_replay(game, pins.Add(file), Interop.Capacity(file), session));

        /// <summary>Starts to connect to a match server. It chooses the setup, and the game starts in a later update.</summary>
        public Session<TGame> Connect(ConnectOptions options, Settings? settings = null) =>
            Start(null, settings, (game, _, own, pins, session) =>
            {
                var def = options.ToNative(pins);
                return Native.fp_session_connect(game, &def, own, session);
            });

        /// <summary>Starts a match server, whose games run on a thread of its own.</summary>
        public Server StartServer(ServerOptions options, Settings? settings = null)
        {
            using var pins = new Pins();
            var (def, own) = (options.ToNative(_types.Config, pins), settings ?? Settings.Default);
            var callbacks = new Callbacks(_start, _types);
            try
            {
                var game = ToNative(callbacks, pins);
                NativeServer server;
                Native.fp_server_start(&game, &def, &own, &server).Check();
                return new Server(server, callbacks);
            }
            catch
            {
                callbacks.Free();
                throw;
            }
        }

        private Session<TGame> Start(Setup? setup, Settings? settings, Starter start)
        {
            using var pins = new Pins();
            var (match, own) = (setup?.ToNative(_types.Config, pins) ?? default, settings ?? Settings.Default);
            var callbacks = new Callbacks(_start, _types);
            try
            {
                var game = ToNative(callbacks, pins);
                NativeSession session;
                start(&game, setup == null ? null : &match, &own, pins, &session).Check(callbacks);
                return new Session<TGame>(session, callbacks);
            }
            catch
            {
                callbacks.Free();
                throw;
            }
        }

        private NativeGameDef ToNative(Callbacks callbacks, Pins pins)
        {
            var game = NativeGameDef.Default;
            game.Name = pins.Add(_name);
            game.Version = _version;
            game.Input = _types.Input.Description;
            game.Command = _types.Command.Description;
            game.Config = _types.Config.Description;
            game.Outcome = _types.Outcome.Description;
            game.EventSize = (uint)_types.Event.Size;
            (game.Context, game.Start, game.Tick, game.Release) = (callbacks.Context, Callbacks.Start, Callbacks.Tick, Callbacks.Release);
            return game;
        }
    }
}
