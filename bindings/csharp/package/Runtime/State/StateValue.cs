#nullable enable

namespace FpSim
{
    /// <summary>Names a single value of the state, in its arena and in every snapshot and view of that.</summary>
    public readonly unsafe struct StateValue<T> where T : unmanaged
    {
        private readonly NativeValue _value;

        internal StateValue(NativeValue value) => _value = value;

        /// <summary>A copy of the value.</summary>
        public T Get(Arena arena)
        {
            T value;
            Native.fp_value_get(arena, _value, &value, (nuint)sizeof(T)).Check();
            return value;
        }

        /// <summary>Replaces the value.</summary>
        public void Set(Arena arena, T value) => Native.fp_value_set(arena, _value, &value, (nuint)sizeof(T)).Check();
    }
}
