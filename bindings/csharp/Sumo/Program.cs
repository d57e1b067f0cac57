using System;
using System.IO;
using System.Threading;
using FpSim;

namespace Samples
{
    /// <summary>
    /// Plays sumo from a script.
    /// <c>local REPLAY</c> prints the events and hashes of a local match, and records it.
    /// <c>join ADDRESS FINGERPRINT</c> plays on a server over a bad link.
    /// <c>cheat ADDRESS FINGERPRINT</c> does so with a planted fault.
    /// </summary>
    internal static class Program
    {
        private static readonly TimeSpan Frame = TimeSpan.FromTicks(166_670);
        private static readonly Controls<Pad> Script = Pad.Scripted;

        private static int Main(string[] args)
        {
            switch (args.Length > 0 ? args[0] : "", args.Length)
            {
                case ("local", 2):
                    return Local(args[1]);
                case ("join", 3):
                    return Online(Sumo.Type, args[1], args[2]);
                case ("cheat", 3):
                    return Online(Sumo.TypeWith((arena, setup) => new Cheat(arena, setup)), args[1], args[2]);
                default:
                    Console.Error.WriteLine("usage: Sumo local REPLAY | Sumo join|cheat ADDRESS FINGERPRINT");
                    return 2;
            }
        }

        private static int Local(string replay)
        {
            var setup = new Setup(3) { Seed = 7 }.SetConfig(6u);
            using var session = Sumo.Type.StartLocal(setup, Settings.Default.WithRecord(true));
            for (int frame = 0; !session.GetInfo().Done; frame++)
            {
                if (frame % 60 == 0)
                {
                    Console.WriteLine($"tick {session.GetInfo().ConfirmedTick} hash {session.Confirmed.GetHash():x16}");
                    session.Command(1, new Vec2(1, -2));
                }
                session.Update(Frame * frame, Script);
                while (session.PollEvent(out var it))
                {
                    if (it.Kind == EventKind.Confirmed) Console.WriteLine($"tick {it.Tick} seat {it.GetData<uint>()} fell");
                    if (it.Kind == EventKind.Finished) Console.WriteLine($"finished with {it.GetData<uint>()} falls, hash {it.Hash:x16}");
                }
            }
            File.WriteAllBytes(replay, session.TakeReplay());
            return 0;
        }

        private static int Online(GameType<Sumo> type, string address, string fingerprint)
        {
            var options = new ConnectOptions(address)
            {
                Fingerprint = fingerprint,
                Join = Join.Room,
                Code = "sumo",
                SimulatedRoundTrip = TimeSpan.FromMilliseconds(150),
                SimulatedJitter = TimeSpan.FromMilliseconds(30),
                SimulatedLoss = 0.1,
            };
            // Long enough for a machine that is busy with other work.
            using var session = type.Connect(options, Settings.Default.WithTimeoutMs(60_000).WithConnectTimeoutMs(60_000));
            while (!session.GetInfo().Done)
            {
                session.Update(TimeSpan.Zero, Script);
                while (session.PollEvent(out var it))
                {
                    if (it.Kind == EventKind.Finished) Console.WriteLine($"finished with hash {it.Hash:x16}");
                    if (it.Kind is EventKind.Desync or EventKind.Closed) Console.WriteLine(it.Text);
                }
                Thread.Sleep(Frame);
            }
            if (session.GetInfo().Rollbacks > 0) return 0;
            Console.Error.WriteLine("nothing was rolled back");
            return 1;
        }

        private sealed class Cheat : Sumo
        {
            public Cheat(Arena arena, Setup setup) : base(arena, setup)
            {
            }

            public override void Tick(Arena arena, Tick tick)
            {
                base.Tick(arena, tick);
                if (tick.GetNumber() != 100) return;
                var player = Players.Get(arena, 0);
                player.falls += 100;
                Players.Set(arena, 0, player);
            }
        }
    }
}
