#nullable enable
using System;

namespace FpSim
{
    /// <summary>Names a growable array of the state, in its arena and in every snapshot and view of that.</summary>
    public readonly unsafe struct StateList<T> where T : unmanaged
    {
        private readonly NativeList _list;

        internal StateList(NativeList list) => _list = list;

        /// <summary>How many elements it has.</summary>
        public int GetCount(Arena arena)
        {
            nuint count;
            Native.fp_list_get_count(arena, _list, &count).Check();
            return (int)count;
        }

        /// <summary>A copy of one element.</summary>
        public T Get(Arena arena, int index)
        {
            T item;
            Native.fp_list_get(arena, _list, Interop.Unsigned(index, nameof(index)), &item, (nuint)sizeof(T)).Check();
            return item;
        }

        /// <summary>Copies every element to a buffer, which grows if it must.</summary>
        public Span<T> GetAll(Arena arena, ref T[] buffer)
        {
            while (true)
            {
                nuint count;
                fixed (T* items = buffer)
                {
                    var status = Native.fp_list_get_all(arena, _list, items, (nuint)sizeof(T), Interop.Capacity(buffer), &count);
                    if (status.Fits(ref buffer, count)) return buffer.AsSpan(0, (int)count);
                }
            }
        }

        /// <summary>Replaces one element.</summary>
        public void Set(Arena arena, int index, T item) =>
            Native.fp_list_set(arena, _list, Interop.Unsigned(index, nameof(index)), &item, (nuint)sizeof(T)).Check();

        /// <summary>Appends an element.</summary>
        public void Add(Arena arena, T item) => Native.fp_list_add(arena, _list, &item, (nuint)sizeof(T)).Check();

        /// <summary>Removes an element, and keeps the order of the others.</summary>
        public void RemoveAt(Arena arena, int index) =>
            Native.fp_list_remove(arena, _list, Interop.Unsigned(index, nameof(index))).Check();

        /// <summary>Keeps only the first elements.</summary>
        public void Truncate(Arena arena, int count) =>
            Native.fp_list_truncate(arena, _list, Interop.Unsigned(count, nameof(count))).Check();
    }
}
