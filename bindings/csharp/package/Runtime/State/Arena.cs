#nullable enable
using System;

namespace FpSim
{
    public readonly unsafe partial struct Arena
    {
        /// <summary>Its 2D physics.</summary>
        public World2 World2 => new World2(this);

        /// <summary>Its 3D physics.</summary>
        public World3 World3 => new World3(this);

        /// <summary>One of its navigations.</summary>
        public Navigation Navigation(Nav nav) => new Navigation(this, nav);

        /// <summary>Adds a single value. Names are unique, and at most 255 bytes long.</summary>
        /// <exception cref="NotSupportedException">The type cannot be <see cref="StateType">state</see>.</exception>
        public StateValue<T> AddValue<T>(string name, T initial = default) where T : unmanaged
        {
            NativeValue value;
            fixed (byte* text = Interop.Encode(name))
            {
                Native.fp_arena_add_value(this, text, StateType.Of<T>().Description, &initial, (nuint)sizeof(T), &value).Check();
            }
            return new StateValue<T>(value);
        }

        /// <summary>Adds an empty list.</summary>
        /// <inheritdoc cref="AddValue" path="/exception"/>
        public StateList<T> AddList<T>(string name) where T : unmanaged
        {
            NativeList list;
            fixed (byte* text = Interop.Encode(name))
            {
                Native.fp_arena_add_list(this, text, StateType.Of<T>().Description, &list).Check();
            }
            return new StateList<T>(list);
        }

        /// <summary>Adds an empty pool.</summary>
        /// <inheritdoc cref="AddValue" path="/exception"/>
        public StatePool<T> AddPool<T>(string name) where T : unmanaged
        {
            NativePool pool;
            fixed (byte* text = Interop.Encode(name))
            {
                Native.fp_arena_add_pool(this, text, StateType.Of<T>().Description, &pool).Check();
            }
            return new StatePool<T>(pool);
        }
    }
}
