#nullable enable
using System;

namespace FpSim
{
    /// <summary>Which server to connect to, and what to ask of it.</summary>
    public sealed unsafe class ConnectOptions
    {
        /// <summary>One player who joins the queue at <c>host:port</c>. Looking a name up blocks.</summary>
        public ConnectOptions(string address) => Address = address;

        /// <summary>As <c>host:port</c>.</summary>
        public string Address { get; }

        /// <summary>Of the server's certificate. If it is null, the system checks that against the host's name.</summary>
        public string? Fingerprint { get; set; }

        /// <summary>How to get into a match.</summary>
        public Join Join { get; set; }

        /// <summary>For every way of joining but the queue.</summary>
        public string? Code { get; set; }

        /// <summary>For the server to check, at most 2,048 bytes.</summary>
        public string? Credentials { get; set; }

        /// <summary>How many players sit at this machine.</summary>
        public int Seats { get; set; } = 1;

        /// <summary>How many seats the whole party takes.</summary>
        public int PartySize { get; set; }

        /// <summary>For testing, a delay on top of the real link's.</summary>
        public TimeSpan SimulatedRoundTrip { get; set; }

        /// <summary>For testing, how far each packet's delay is off either way.</summary>
        public TimeSpan SimulatedJitter { get; set; }

        /// <summary>For testing, the chance that a packet is lost, from 0 to 1.</summary>
        public double SimulatedLoss { get; set; }

        internal NativeConnectDef ToNative(Pins pins)
        {
            var def = NativeConnectDef.Default;
            def.Address = pins.Add(Address);
            def.Fingerprint = pins.Add(Fingerprint);
            def.Code = pins.Add(Code);
            def.Credentials = pins.Add(Credentials);
            (def.Join, def.Seats) = (Join, Interop.Unsigned(Seats, nameof(Seats)));
            def.PartySize = Interop.Unsigned(PartySize, nameof(PartySize));
            def.SimulatedRoundTripMs = Interop.Milliseconds(SimulatedRoundTrip);
            def.SimulatedJitterMs = Interop.Milliseconds(SimulatedJitter);
            def.SimulatedLoss = Fp.FromDouble(SimulatedLoss);
            return def;
        }
    }
}
