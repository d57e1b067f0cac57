using System;
using System.Runtime.InteropServices;
using FpSim;

namespace Tests
{
#pragma warning disable CS0649 // Some fields are there only to be described.
    internal static class StateTests
    {
        private enum Mood : short { Calm, Angry = -3 }

        [Flags]
        private enum Keys : byte { None = 0, Red = 1, Blue = 2 }

        public static void AStructOfEveryKindOfFieldRollsBackAndIsNamedInADiff()
        {
            using var arena = Arena.Create();
            var units = arena.AddList<Unit>("units");
            units.Add(arena, default);
            using var before = arena.Snapshot();

            var unit = new Unit { Alive = true, Mood = Mood.Angry, Keys = Keys.Red | Keys.Blue, Target = new BodyId(3), Health = -2 };
            unit.Pose.Position.Y = Fp.Half;
            unsafe { unit.Ammo[2] = 9; }
            units.Set(arena, 0, unit);
            string[] expected =
            {
                "Alive: false != true", "Mood: Calm != Angry", "Keys: 0 != 3", "Pose.Position.y: 0 != 0.5", "Ammo[2]: 0 != 9",
                "Target: none != 0v3", "Health: 0 != -2",
            };
            Check.Equal($"units[0].{string.Join("\nunits[0].", expected)}\n", before.Diff(arena, 10));

            arena.Restore(before);
            Check.Equal(0, units.Get(arena, 0).Health);
            Check.Fails(Status.Invalid, "units.Mood is no variant", () => units.Add(arena, new Unit { Mood = (Mood)5 }));
        }

        public static void WhatDiffersBetweenMachinesIsRefusedByName()
        {
            Check.Throws<NotSupportedException>("Holder`1.Value.Value cannot be state: it is a float", () => StateType.Of<Holder<Holder<float>>>());
            Check.Throws<NotSupportedException>("float", () => StateType.Of<double>());
            Check.Throws<NotSupportedException>("Samples cannot be state: it is a float", () => StateType.Of<FloatBuffer>());
            Check.Throws<NotSupportedException>("Next cannot be state: it is a reference or a pointer", () => StateType.Of<Linked>());
            Check.Throws<NotSupportedException>("IntPtr", () => StateType.Of<Holder<IntPtr>>());
            Check.Throws<NotSupportedException>("DateTime", () => StateType.Of<Holder<DateTime>>());
            Check.Throws<NotSupportedException>("handle", () => StateType.Of<Holder<StateValue<int>>>());
            Check.Throws<NotSupportedException>("layout of its own", () => StateType.Of<Holder<Packed>>());
            Check.Throws<NotSupportedException>("Value cannot be state: it has a size of its own", () => StateType.Of<Holder<Oversized>>());
        }

#if NET8_0_OR_GREATER
        public static void AnInlineArrayKeepsEveryElement()
        {
            using var arena = Arena.Create();
            var bag = arena.AddValue<Bag>("bag");
            using var before = arena.Snapshot();
            var full = default(Bag);
            MemoryMarshal.CreateSpan(ref full.Slots.First, 3)[2] = Keys.Blue;
            bag.Set(arena, full);
            Check.Equal("bag.Slots[2]: 0 != 2\n", before.Diff(arena, 10));
            Check.Throws<NotSupportedException>("must be a field", () => StateType.Of<Slots>());
        }

        [System.Runtime.CompilerServices.InlineArray(3)]
        private struct Slots
        {
            public Keys First;
        }

        // It would take as many bytes with one slot.
        private struct Bag
        {
            public Slots Slots;
            public int Gold;
        }
#endif

        public static void BuffersGrowToWhatAPoolOrAListHolds()
        {
            using var arena = Arena.Create();
            var (pool, list) = (arena.AddPool<int>("pool"), arena.AddList<int>("list"));
            for (int i = 0; i < 100; i++)
            {
                pool.Add(arena, i);
                list.Add(arena, i);
            }
            var (ids, numbers) = (new RecordId[1], Array.Empty<int>());
            var gone = pool.GetIds(arena, ref ids)[7];
            pool.Remove(arena, gone);
            pool.Set(arena, ids[8], -1);
            list.RemoveAt(arena, 7);
            list.Truncate(arena, 50);
            Check.Equal((99, -1), (pool.GetAll(arena, ref numbers).Length, numbers[7]));
            Check.Equal((list.GetCount(arena), 8), (list.GetAll(arena, ref numbers).Length, numbers[7]));
            Check.That(!pool.Contains(arena, gone), "the record is gone");
            Check.Fails(Status.Stale, gone.ToString(), () => pool.Get(arena, gone));
            Check.Equal("index", Check.Throws<ArgumentOutOfRangeException>("negative", () => list.Get(arena, -1)).ParamName);
        }

        public static void ASavedWorldLoadsAndADisposedArenaThrows()
        {
            using Arena first = Arena.Create(), second = Arena.Create();
            var score = first.AddValue("größe", 7L);
            second.AddValue<long>("größe");
            second.LoadWorld(first.SaveWorld());
            Check.Equal((7, first.GetHash(), ""), (score.Get(second), second.GetHash(), second.GetLoadChanges()));
            first.Dispose();
            Check.Fails(Status.Stale, "destroyed", () => score.Get(first));
        }

        private unsafe struct Unit
        {
            public bool Alive;
            public Mood Mood;
            public Keys Keys;
            public Pose2 Pose;
            public fixed ushort Ammo[3];
            public BodyId Target;

            public int Health { get; set; }
        }

        private struct Holder<T> where T : unmanaged
        {
            public T Value;
        }

        private unsafe struct FloatBuffer
        {
            public fixed float Samples[4];
        }

        private unsafe struct Linked
        {
            public int* Next;
        }

        [StructLayout(LayoutKind.Sequential, Pack = 1)]
        private struct Packed
        {
            public byte Small;
            public long Wide;
        }

        [StructLayout(LayoutKind.Sequential, Size = 32)]
        private struct Oversized
        {
            public int Value;
        }
    }
}
