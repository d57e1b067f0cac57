using System;
using FpSim;

namespace Samples
{
    // The fields are named as in Rust and C, since peers compare the names.

    internal struct Pad
    {
        public sbyte x, y;
        public bool dash;

        /// <summary>What a seat holds on a tick, in place of a player.</summary>
        public static Pad Scripted(Prompt prompt) => new Pad
        {
            x = Axis(prompt.Tick / 70 + prompt.Seat),
            y = Axis(prompt.Tick / 45 + 2 * prompt.Seat),
            dash = prompt.Tick % 25 == 0,
        };

        private static sbyte Axis(int phase) => (sbyte)(phase % 3 - 1);
    }

    internal enum Stance : byte { Ready, Winded }

    internal struct Player
    {
        public BodyId body;
        public Stance stance;
        public uint falls;
    }

    internal struct Crate
    {
        public BodyId body;
        public uint expires;
    }

    /// <summary>Sumo: discs push each other and some crates out of a ring. It is also written in Rust and in C.</summary>
    internal class Sumo : IGame
    {
        private const int RingRadius = 5, LastTick = 599;

        private static readonly BodyDef2 Slider = BodyDef2.Dynamic.WithLinearDamping(Fp.Parse("1.5"));
        private static readonly ShapeDef2 Box = ShapeDef2.Box(new Vec2(Fp.Parse("0.4"), Fp.Parse("0.4")));

        private readonly StateValue<Rng> _rng;
        private readonly StatePool<Crate> _crates;
        private RecordId[] _ids = Array.Empty<RecordId>();

        public Sumo(Arena arena, Setup setup)
        {
            arena.World2.Install(WorldDef2.Default.WithGravity(Vec2.Zero));
            _rng = arena.AddValue("rng", new Rng(setup.Seed));
            Players = arena.AddList<Player>("players");
            _crates = arena.AddPool<Crate>("crates");
            for (int seat = 0; seat < setup.Players; seat++)
            {
                var body = arena.World2.AddBody(Slider.WithPosition(RandomSpot(arena)), ShapeDef2.Ball(Fp.Half));
                Players.Add(arena, new Player { body = body });
            }
            for (uint i = 0; i < setup.GetConfig<uint>(); i++) AddCrate(arena, RandomSpot(arena), 0);
        }

        public static GameType<Sumo> Type { get; } = TypeWith((arena, setup) => new Sumo(arena, setup));

        public StateList<Player> Players { get; }

        /// <summary>
        /// The configuration is how many crates there are at first, and the command where to drop one. The event is the
        /// seat that fell, and the outcome the falls of all players.
        /// </summary>
        public static GameType<Sumo> TypeWith(Func<Arena, Setup, Sumo> start) => new GameType<Sumo>(
            "sumo", start, input: StateType.Of<Pad>(), command: StateType.Of<Vec2>(), config: StateType.Of<uint>(),
            outcome: StateType.Of<uint>(), events: StateType.Of<uint>());

        public virtual void Tick(Arena arena, Tick tick)
        {
            int now = tick.GetNumber();
            uint falls = 0;
            for (int seat = 0; seat < tick.GetPlayers(); seat++)
            {
                var player = Players.Get(arena, seat);
                Play(arena, tick, seat, ref player);
                Players.Set(arena, seat, player);
                falls += player.falls;
                if (tick.GetCommand(seat, out Vec2 at) == CommandSource.Player) AddCrate(arena, at, now);
            }
            foreach (var id in _crates.GetIds(arena, ref _ids))
            {
                var crate = _crates.Get(arena, id);
                if (crate.expires != now) continue;
                arena.World2.Body(crate.body).Remove();
                _crates.Remove(arena, id);
            }
            arena.World2.Step();
            if (now == LastTick) tick.Finish(falls);
        }

        private void Play(Arena arena, Tick tick, int seat, ref Player player)
        {
            var body = arena.World2.Body(player.body);
            if (body.GetPose().Position.Length() > RingRadius)
            {
                body.SetPosition(RandomSpot(arena));
                player.falls++;
                tick.EmitPredicted((ulong)seat, (uint)seat);
            }

            var pad = tick.GetInput<Pad>(seat);
            var stick = new Vec2(pad.x, pad.y).Normalize();
            body.ApplyForce(stick * 6);
            if (!pad.dash) return;
            if (player.stance == Stance.Ready) body.ApplyImpulse(stick * 3);
            player.stance = player.stance == Stance.Ready ? Stance.Winded : Stance.Ready;
        }

        private Vec2 RandomSpot(Arena arena)
        {
            var rng = _rng.Get(arena);
            var spot = new Vec2(rng.NextFp(-3, 3), rng.NextFp(-3, 3));
            _rng.Set(arena, rng);
            return spot;
        }

        private void AddCrate(Arena arena, Vec2 at, int now)
        {
            var body = arena.World2.AddBody(Slider.WithPosition(at), Box);
            _crates.Add(arena, new Crate { body = body, expires = (uint)now + 200 });
        }
    }
}
