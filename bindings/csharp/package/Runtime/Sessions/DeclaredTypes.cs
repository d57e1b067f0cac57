#nullable enable
using System;

namespace FpSim
{
    /// <summary>One of the types that a game declares. The native library would take any other of the same size for it.</summary>
    internal readonly unsafe struct Declared
    {
        private readonly string _role;
        private readonly StateType? _type;

        internal Declared(string role, StateType? type) => (_role, _type) = (role, type);

        internal Type? Type => _type?.Type;

        internal NativeType* Description => _type == null ? null : _type.Description;

        internal int Size => _type?.Size ?? 0;

        /// <summary>Throws unless this is the type. Null stands for none.</summary>
        internal void Require(Type? given)
        {
            if (given != Type) throw new ArgumentException($"The game's type of {_role} is {Name(Type)}, not {Name(given)}.");
        }

        /// <summary>The size of <typeparamref name="T"/>, which must be the type.</summary>
        internal nuint SizeOf<T>() where T : unmanaged
        {
            Require(typeof(T));
            return (nuint)sizeof(T);
        }

        private static string Name(Type? type) => type?.Name ?? "none";
    }

    internal sealed class DeclaredTypes
    {
        internal DeclaredTypes(StateType? input, StateType? command, StateType? config, StateType? outcome, StateType? events)
        {
            Input = new Declared("input", input);
            Command = new Declared("command", command);
            Config = new Declared("configuration", config);
            Outcome = new Declared("outcome", outcome);
            Event = new Declared("event", events);
        }

        internal Declared Input { get; }

        internal Declared Command { get; }

        internal Declared Config { get; }

        internal Declared Outcome { get; }

        internal Declared Event { get; }
    }
}
