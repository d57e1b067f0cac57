using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using FpSim;
using Samples;

namespace Tests
{
    /// <summary>Servers and their clients, on loopback.</summary>
    internal static class NetworkTests
    {
        private static readonly TimeSpan Frame = TimeSpan.FromMilliseconds(10);
        private static readonly Controls<Pad> Script = Pad.Scripted;
        private static readonly Settings Patient = Settings.Default.WithTimeoutMs(60_000).WithConnectTimeoutMs(60_000);

        public static void AServerRunsTheGameOnItsOwnThread()
        {
            using var server = Sumo.Type.StartServer(ShortMatches(), Patient);
            using var client = Connect(server);
            var kinds = PlayOut(client);
            Check.That(kinds.Last() == EventKind.Finished && !kinds.Contains(EventKind.Desync), "it finished in sync");
            Check.That(server.Fault == null && client.GetToken().StartsWith(client.GetCode(), StringComparison.Ordinal), "it had a place");
        }

        public static void AnExceptionOnAServerEndsOnlyItsOwnMatch()
        {
            int ticks = 0;
            var type = Sumo.TypeWith((arena, setup) => new Hooked(arena, setup, (_, _) =>
            {
                if (++ticks == 1) throw new FormatException();
            }));
            using var server = type.StartServer(ShortMatches(), Patient);
            using (var first = Connect(server))
            {
                while (server.Fault == null)
                {
                    // The server may already have dismissed it.
                    try { first.Update(TimeSpan.Zero, Script); }
                    catch (FpException lost) when (lost.Status == Status.Network) { }
                    Thread.Sleep(Frame);
                }
            }
            using var second = Connect(server);
            Check.That(server.Fault is FormatException && PlayOut(second).Last() == EventKind.Finished, "the next match finished");
        }

        public static void AServersOwnTickCannotDisposeIt()
        {
            var servers = new List<Server>();
            var type = Sumo.TypeWith((arena, setup) =>
                new Hooked(arena, setup, (_, _) => Check.Fails(Status.Busy, "callback", servers[0].Dispose)));
            using var server = type.StartServer(ShortMatches(), Patient);
            servers.Add(server);
            using var client = Connect(server);
            Check.Equal((EventKind.Finished, null), (PlayOut(client).Last(), server.Fault));
            server.Dispose();
            Check.Throws<ObjectDisposedException>("Server", () => server.GetInfo());
        }

        public static void AClientThatIsRefusedIsClosedAndDone()
        {
            using var server = Sumo.Type.StartServer(ShortMatches(), Patient);
            using var client = Connect(server, Join.Watch, "NOWHERE");
            Check.Fails(Status.Network, "the server said", () => PlayOut(client));
            Check.Equal((Phase.Closed, true), (client.GetInfo().Phase, client.GetInfo().Done));
        }

        public static void APartyIsWatchedAndASeatReclaimed()
        {
            using var server = Sumo.Type.StartServer(new ServerOptions { Teams = 1, TeamSize = 2 }.SetConfig(2u), Patient);
            using Session<Sumo> first = Connect(server, Join.Party, "US"), second = Connect(server, Join.Party, "US");
            PlayUntilRunning(first, second);
            using var spectator = Connect(server, Join.Watch, first.GetCode());
            var (token, seats) = (second.GetToken(), second.GetInfo().LocalSeats);
            second.Dispose();
            using var back = Connect(server, Join.Reclaim, token);
            PlayUntilRunning(first, spectator, back);
            Check.Equal((3ul, seats), (first.GetInfo().LocalSeats | seats, back.GetInfo().LocalSeats));
            Check.Equal((0ul, ""), (spectator.GetInfo().LocalSeats, spectator.GetToken()));
        }

        private static void PlayUntilRunning(params Session[] clients)
        {
            while (clients.Any(it => it.GetInfo().Phase != Phase.Running))
            {
                foreach (var client in clients) client.Update(TimeSpan.Zero, Script);
                Thread.Sleep(Frame);
            }
        }

        private static ServerOptions ShortMatches() => new ServerOptions { Teams = 1, TeamSize = 1, Ticks = 30 }.SetConfig(2u);

        private static Session<Sumo> Connect(Server server, Join join = Join.Queue, string? code = null)
        {
            var options = new ConnectOptions($"127.0.0.1:{server.GetInfo().Port}") { Fingerprint = server.GetFingerprint() };
            (options.Join, options.Code, options.PartySize) = (join, code, 2);
            return Sumo.Type.Connect(options, Patient);
        }

        private static List<EventKind> PlayOut(Session client)
        {
            var kinds = new List<EventKind>();
            while (!client.GetInfo().Done)
            {
                client.Update(TimeSpan.Zero, Script);
                while (client.PollEvent(out var it)) kinds.Add(it.Kind);
                Thread.Sleep(Frame);
            }
            return kinds;
        }
    }
}
