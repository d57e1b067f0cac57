using System;
using FpSim;
using Samples;

namespace Tests
{
    /// <summary>Sumo, which runs a hook before each tick.</summary>
    internal sealed class Hooked : Sumo
    {
        private readonly Action<Arena, Tick> _hook;

        public Hooked(Arena arena, Setup setup, Action<Arena, Tick> hook) : base(arena, setup) => _hook = hook;

        public override void Tick(Arena arena, Tick tick)
        {
            _hook(arena, tick);
            base.Tick(arena, tick);
        }
    }
}
