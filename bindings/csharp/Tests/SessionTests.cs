using System;
using System.Collections.Generic;
using FpSim;
using Samples;

namespace Tests
{
    internal static class SessionTests
    {
        private static readonly TimeSpan Frame = TimeSpan.FromTicks(166_670);
        private static readonly Controls<Pad> Script = Pad.Scripted;

        public static void AMeshStaysInSyncWithNoGarbageAndItsReplayPlays()
        {
            using var a = Sumo.Type.StartMesh(Match(), new[] { Peer.Local, 1u }, Settings.Default.WithRecord(true));
            using var b = Sumo.Type.StartMesh(Match(), new[] { 0u, Peer.Local });
            var (bodies, poses) = (new BodyId[64], new Pose2[64]);
            int frame = 0, events = 0;
            void Play(int frames)
            {
                for (int end = frame + frames; frame < end; frame++)
                {
                    if (frame % 50 == 0 && !a.GetInfo().Done) a.Command(0, Vec2.Zero);
                    a.Update(Frame * frame, Script);
                    b.Update(Frame * frame, Script);
                    while (a.PollEvent(out var it)) events += it.HasData && it.GetData<uint>() < 2 ? 1 : 0;
                    a.Predicted.World2.GetPoses(a.Predicted.World2.GetBodies(ref bodies), poses);
                    // Packets wait for several frames, so that predictions go wrong.
                    if (frame % 8 > 0) continue;
                    while (a.PollPacket(out _, out var bytes)) b.Receive(0, bytes, Frame * frame);
                    while (b.PollPacket(out _, out var bytes)) a.Receive(1, bytes, Frame * frame);
                }
            }

            Play(300);
            var (rollbacks, eventsBefore) = (a.GetInfo().Rollbacks, events);
            long allocated = GC.GetAllocatedBytesForCurrentThread();
            Play(300);
            long garbage = GC.GetAllocatedBytesForCurrentThread() - allocated;
            Check.Equal(0, garbage);
            GC.KeepAlive(new byte[1 << 16]);
            Check.That(GC.GetAllocatedBytesForCurrentThread() > allocated, "this runtime counts allocations");
            Check.That(a.GetInfo().Rollbacks > rollbacks && events > eventsBefore, "those frames had rollbacks and events");

            Play(200);
            Check.Equal((Phase.Finished, a.Confirmed.GetHash()), (b.GetInfo().Phase, b.Confirmed.GetHash()));
            using var replay = Sumo.Type.StartReplay(a.TakeReplay());
            replay.Seek(500);
            while (!replay.GetInfo().Done) replay.Step();
            Check.Equal(a.Game.Players.Get(a.Confirmed, 1).falls, replay.Game.Players.Get(replay.Confirmed, 1).falls);
            Check.Equal(a.Confirmed.GetHash(), replay.Confirmed.GetHash());
        }

        public static void AnAuthorityCommandsRemovesAndRecords()
        {
            var sources = new HashSet<CommandSource>();
            var type = Sumo.TypeWith((arena, setup) => new Hooked(arena, setup, (_, tick) => sources.Add(tick.GetCommand(1, out Vec2 _))));
            using var authority = Sumo.Type.StartAuthority(Match(), relay: true, Settings.Default.WithRecord(true));
            using var client = type.StartClient(Match(), 0b01);
            authority.AdmitPeer(5, 0b01);
            authority.Command(1, Vec2.Zero);
            for (int frame = 0; frame < 200; frame++)
            {
                client.Update(Frame * frame, Script);
                authority.Update(Frame * frame);
                while (client.PollPacket(out _, out var bytes)) authority.Receive(5, bytes, Frame * frame);
                while (authority.PollPacket(out _, out var bytes)) client.Receive(Peer.Authority, bytes, Frame * frame);
            }
            Check.That(sources.Contains(CommandSource.Authority) && client.GetConnection(Peer.Authority).Connected, "it came");

            Check.Fails(Status.Invalid, "input_delay is 61", () => client.SetInputDelay(61));
            authority.RemovePeer(5);
            while (authority.PollPacket(out _, out var bytes)) client.Receive(Peer.Authority, bytes, Frame * 200);
            string reason = "";
            while (client.PollEvent(out var it)) reason += it.Text;
            Check.Equal((Phase.Closed, "the player was removed from the match"), (client.GetInfo().Phase, reason));

            authority.Leave();
            using var replay = Sumo.Type.StartReplay(authority.TakeReplay());
            Check.Equal(authority.GetInfo().ConfirmedTick, replay.GetInfo().Ticks);
        }

        public static void TheSyncTestNamesAFieldThatDependsOnMoreThanTheArena()
        {
            using var sound = Sumo.Type.StartSyncTest(Match(), 3);
            while (!sound.GetInfo().Done) sound.Step(Script);
            Check.Equal(Phase.Finished, sound.GetInfo().Phase);

            int outside = 0;
            var leaky = Sumo.TypeWith((arena, setup) =>
            {
                var combo = arena.AddValue<Combo>("combo");
                return new Hooked(arena, setup, (state, _) => combo.Set(state, new Combo { Hits = ++outside }));
            });
            using var test = leaky.StartSyncTest(Match(), 3);
            Check.Fails(Status.Desync, "combo.Hits: 1 != 2", () => test.Step(Script));
        }

        public static void TheGamesOwnExceptionComesOutOfTheCallThatRanIt()
        {
            Check.Throws<FormatException>("start", () => Sumo.TypeWith((_, _) => throw new FormatException("start")).StartLocal(Match()));

            var type = Sumo.TypeWith((arena, setup) => new Hooked(arena, setup, (_, tick) =>
            {
                if (tick.GetNumber() == 30) throw new FormatException("tick");
            }));
            using var session = type.StartLocal(Match());
            session.Update(TimeSpan.Zero, Script);
            Check.Throws<FormatException>("controls", () => session.Update<Pad>(Frame * 5, _ => throw new FormatException("controls")));
            Check.Throws<ArgumentException>("Int64", () => session.Update(Frame * 6, _ => 0L));
            Check.Fails(Status.Busy, "in a callback", () => session.Update<Pad>(Frame * 10, _ =>
            {
                session.Dispose();
                return default;
            }));
            var thrown = Check.Throws<FormatException>("tick", () =>
            {
                for (int frame = 11; frame < 40; frame++) session.Update(Frame * frame, Script);
            });
            Check.That(thrown.StackTrace!.Contains("Hooked", StringComparison.Ordinal), "the trace reaches into the tick");
            Check.Fails(Status.Broken, "only be destroyed", () => session.Update(Frame * 41, Script));
        }

        public static void AValueOfAnotherTypeIsRefusedThoughItHasTheSameSize()
        {
            Check.Throws<ArgumentException>("configuration is UInt32, not Single", () => Sumo.Type.StartLocal(new Setup(1).SetConfig(1f)));
            Check.Throws<ArgumentException>("configuration is UInt32, not none", () => Sumo.Type.StartServer(new ServerOptions()));
            var type = Sumo.TypeWith((arena, setup) =>
            {
                Check.Throws<ArgumentException>("is UInt32, not Int32", () => setup.GetConfig<int>());
                return new Hooked(arena, setup, (_, tick) =>
                {
                    Check.Throws<ArgumentException>("input is Pad, not ThreeBytes", () => tick.GetInput<ThreeBytes>(0));
                    Check.Throws<ArgumentException>("command is Vec2, not Rot2", () => tick.GetCommand(0, out Rot2 _));
                    Check.Throws<ArgumentException>("event is UInt32, not Single", () => tick.EmitConfirmed(1f));
                    Check.Throws<ArgumentException>("event is UInt32, not Single", () => tick.EmitPredicted(0, 1f));
                    Check.Throws<ArgumentException>("outcome is UInt32, not Int32", () => tick.Finish(1));
                    tick.Finish(1u);
                });
            });
            using var session = type.StartSyncTest(Match(), 1);
            Check.Throws<ArgumentException>("command is Vec2, not Rot2", () => session.Command(0, Rot2.Identity));
            Check.Throws<ArgumentException>("input is Pad, not ThreeBytes", () => session.Step<ThreeBytes>(_ => default));
            session.Step(Script);
            Check.That(session.PollEvent(out var finished) && finished.GetData<uint>() == 1, "it has the outcome");
            Check.Throws<ArgumentException>("outcome is UInt32, not Single", () => finished.GetData<float>());
        }

        public static void ControlsCanReadTheGameAndADisposedSessionSaysSo()
        {
            Check.Throws<InvalidOperationException>("returned null", () => Sumo.TypeWith((_, _) => null!).StartLocal(Match()));
            int players = 0;
            using var session = Sumo.Type.StartSyncTest(Match(), 1);
            session.Step<Pad>(prompt =>
            {
                players = session.Game.Players.GetCount(prompt.Arena);
                return default;
            });
            Check.Equal(2, players);
            session.Dispose();
            Check.Throws<ObjectDisposedException>("Session", () => session.Step(Script));
            Check.Throws<ObjectDisposedException>("Session", () => session.GetInfo());
        }

        public static void APeerThatLeavesIsGoneAtOnce()
        {
            var statuses = new HashSet<SeatStatus>();
            var type = Sumo.TypeWith((arena, setup) => new Hooked(arena, setup, (_, tick) => statuses.Add(tick.GetSeatStatus(1))));
            using var a = type.StartMesh(Match(), new[] { Peer.Local, 1u }, Settings.Default.WithTimeoutMs(60_000));
            using var b = Sumo.Type.StartMesh(Match(), new[] { 0u, Peer.Local });
            for (int frame = 0; frame < 90; frame++)
            {
                if (frame == 30) b.SetInputDelay(5);
                if (frame == 60) b.Leave();
                a.Update(Frame * frame, Script);
                b.Update(Frame * frame, Script);
                while (a.PollPacket(out _, out var bytes)) b.Receive(0, bytes, Frame * frame);
                while (b.PollPacket(out _, out var bytes)) a.Receive(1, bytes, Frame * frame);
            }
            Check.That(statuses.SetEquals(new[] { SeatStatus.Playing, SeatStatus.Disconnected }), "the tick saw it go");
            Check.Equal((Phase.Running, Phase.Closed, 5u), (a.GetInfo().Phase, b.GetInfo().Phase, b.GetInfo().InputDelay));
        }

        private static Setup Match() => new Setup(2) { Seed = 7 }.SetConfig(4u);

        private struct Combo
        {
            public int Hits;
        }

        private unsafe struct ThreeBytes
        {
            public fixed byte Bytes[3];
        }
    }
}
