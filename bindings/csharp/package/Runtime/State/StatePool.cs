#nullable enable
using System;

namespace FpSim
{
    /// <summary>Names a set of records that keep their ids, in its arena and in every snapshot and view of that.</summary>
    public readonly unsafe struct StatePool<T> where T : unmanaged
    {
        private readonly NativePool _pool;

        internal StatePool(NativePool pool) => _pool = pool;

        /// <summary>Adds a record.</summary>
        public RecordId Add(Arena arena, T record)
        {
            RecordId id;
            Native.fp_pool_add(arena, _pool, &record, (nuint)sizeof(T), &id).Check();
            return id;
        }

        /// <summary>Removes a record.</summary>
        public void Remove(Arena arena, RecordId id) => Native.fp_pool_remove(arena, _pool, id).Check();

        /// <summary>Whether an id names a record.</summary>
        public bool Contains(Arena arena, RecordId id)
        {
            byte found;
            Native.fp_pool_contains(arena, _pool, id, &found).Check();
            return found != 0;
        }

        /// <summary>A copy of one record.</summary>
        public T Get(Arena arena, RecordId id)
        {
            T record;
            Native.fp_pool_get(arena, _pool, id, &record, (nuint)sizeof(T)).Check();
            return record;
        }

        /// <summary>Replaces one record.</summary>
        public void Set(Arena arena, RecordId id, T record) =>
            Native.fp_pool_set(arena, _pool, id, &record, (nuint)sizeof(T)).Check();

        /// <summary>Copies the ids of all records to a buffer, which grows if it must. Every peer has the same order.</summary>
        public Span<RecordId> GetIds(Arena arena, ref RecordId[] buffer)
        {
            while (true)
            {
                nuint count;
                fixed (RecordId* ids = buffer)
                {
                    var status = Native.fp_pool_get_ids(arena, _pool, ids, Interop.Capacity(buffer), &count);
                    if (status.Fits(ref buffer, count)) return buffer.AsSpan(0, (int)count);
                }
            }
        }

        /// <summary>Copies every record to a buffer, which grows if it must, in the order of their ids.</summary>
        public Span<T> GetAll(Arena arena, ref T[] buffer)
        {
            while (true)
            {
                nuint count;
                fixed (T* records = buffer)
                {
                    var status = Native.fp_pool_get_all(arena, _pool, records, (nuint)sizeof(T), Interop.Capacity(buffer), &count);
                    if (status.Fits(ref buffer, count)) return buffer.AsSpan(0, (int)count);
                }
            }
        }
    }
}
