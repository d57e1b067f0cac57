#nullable enable

namespace FpSim
{
    public partial struct Rng
    {
        /// <summary>A generator that gives the same sequence for the same seed on every machine.</summary>
        public Rng(ulong seed) => State = seed;
    }
}
