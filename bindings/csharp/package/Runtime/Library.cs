#nullable enable

namespace FpSim
{
    /// <summary>The native library as a whole.</summary>
    public static partial class Library
    {
    }
}
