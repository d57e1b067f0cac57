#nullable enable
using System;

namespace FpSim
{
    /// <summary>The native library refused a call. Unless it was a tick that failed, nothing changed.</summary>
    public sealed class FpException : Exception
    {
        internal FpException(Status status, string message) : base(message) => Status = status;

        /// <summary>What kind of failure it is.</summary>
        public Status Status { get; }
    }
}
