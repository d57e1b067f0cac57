#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace FpSim
{
    /// <summary>Marks the structs that are ids.</summary>
    internal interface IId
    {
    }

    /// <summary>
    /// The field names and layout of a type of state: integers, <c>bool</c>, enums, <see cref="Fp"/>, vectors, rotations,
    /// ids, fixed buffers, inline arrays, and structs of those. Floats, pointers and handles differ between machines, so they
    /// are refused.
    /// </summary>
    public sealed unsafe class StateType
    {
        private const BindingFlags AnyField = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

        private static readonly Dictionary<Type, StateType> Known = new Dictionary<Type, StateType>
        {
            [typeof(bool)] = new StateType(NativeTypeKind.Bool, 1),
            [typeof(byte)] = new StateType(NativeTypeKind.Unsigned, 1),
            [typeof(char)] = new StateType(NativeTypeKind.Unsigned, 2),
            [typeof(ushort)] = new StateType(NativeTypeKind.Unsigned, 2),
            [typeof(uint)] = new StateType(NativeTypeKind.Unsigned, 4),
            [typeof(ulong)] = new StateType(NativeTypeKind.Unsigned, 8),
            [typeof(sbyte)] = new StateType(NativeTypeKind.Signed, 1),
            [typeof(short)] = new StateType(NativeTypeKind.Signed, 2),
            [typeof(int)] = new StateType(NativeTypeKind.Signed, 4),
            [typeof(long)] = new StateType(NativeTypeKind.Signed, 8),
            [typeof(Fp)] = new StateType(NativeTypeKind.Fixed, 8),
            [typeof(Vec2)] = new StateType(NativeTypeKind.Vec2, 16),
            [typeof(Vec3)] = new StateType(NativeTypeKind.Vec3, 24),
            [typeof(Rot2)] = new StateType(NativeTypeKind.Rot2, 16),
            [typeof(Quat)] = new StateType(NativeTypeKind.Quat, 32),
            [typeof(Rng)] = new StateType(NativeTypeKind.Unsigned, 8),
        };

        private readonly int _alignment;

        private StateType(NativeTypeKind kind, int size) : this(new NativeType { Kind = kind, Size = (uint)size }, Math.Min(size, 8))
        {
        }

        private StateType(NativeType description, int alignment)
        {
            Description = Pin(new[] { description });
            _alignment = alignment;
        }

        private StateType(StateType layout, Type type)
        {
            Description = layout.Description;
            (_alignment, Type) = (layout._alignment, type);
        }

        internal NativeType* Description { get; }

        /// <summary>What it was asked for. Several types may share a description.</summary>
        internal Type? Type { get; }

        internal int Size => (int)Description->Size;

        /// <summary>Describes a type.</summary>
        /// <exception cref="NotSupportedException">It cannot be state. The message names the field.</exception>
        public static StateType Of<T>() where T : unmanaged
        {
            StateType type;
            lock (Known) type = Describe(typeof(T), typeof(T).Name);
            if (type.Size != sizeof(T)) throw Refusal(typeof(T).Name, "is not laid out as its fields suggest");
            return new StateType(type, typeof(T));
        }

        /// <summary>A description is made once for each type, and stays for the life of the program.</summary>
        private static T* Pin<T>(T[] items) where T : unmanaged => (T*)GCHandle.Alloc(items, GCHandleType.Pinned).AddrOfPinnedObject();

        private static NotSupportedException Refusal(string path, string cause) =>
            new NotSupportedException($"{path} cannot be state: it {cause}.");

        private static StateType Describe(Type type, string path)
        {
            if (Known.TryGetValue(type, out var known)) return known;
            if (type == typeof(float) || type == typeof(double)) throw Refusal(path, "is a float, which differs between CPUs; use Fp");
            if (!type.IsValueType) throw Refusal(path, "is a reference or a pointer");
            if (typeof(IId).IsAssignableFrom(type)) return Known[type] = new StateType(NativeTypeKind.Id, 8);
            if (type.IsEnum) return Known[type] = DescribeEnum(type);
            if (type.Assembly == typeof(int).Assembly) throw Refusal(path, $"has the type {type.Name}, whose bytes depend on the runtime");
            if (type.Assembly == typeof(Fp).Assembly && type.GetField("_handle", AnyField) != null)
            {
                throw Refusal(path, "is a handle; keep that in the game's object");
            }
            return Known[type] = DescribeStruct(type, path);
        }

        /// <summary>An enum that can hold other values than its names, or whose default has no name, is an integer.</summary>
        private static StateType DescribeEnum(Type type)
        {
            var integer = Known[Enum.GetUnderlyingType(type)];
            if (integer.Size == 8 || type.IsDefined(typeof(FlagsAttribute), false)) return integer;
            var names = type.GetFields(BindingFlags.Public | BindingFlags.Static).OrderBy(field => field.MetadataToken);
            var values = names.GroupBy(field => unchecked((uint)Convert.ToInt64(field.GetRawConstantValue(), null))).ToArray();
            if (values.All(value => value.Key != 0)) return integer;

            var variants = values.Select(value => new NativeVariant { Name = Pin(Interop.Encode(value.First().Name)!), Value = value.Key });
            var description = new NativeType
            {
                Kind = NativeTypeKind.Enum,
                Size = (uint)integer.Size,
                Count = (uint)values.Length,
                Variants = Pin(variants.ToArray()),
            };
            return new StateType(description, integer.Size);
        }

        private static StateType DescribeStruct(Type type, string path)
        {
            var members = type.GetFields(AnyField).OrderBy(field => field.MetadataToken).ToArray();
            if (members.Length == 0) throw Refusal(path, "has no fields");
            if (!type.IsLayoutSequential || type.StructLayoutAttribute?.Pack is > 0 and < 8) throw Refusal(path, "has a layout of its own");
            if (InlineLength(type) > 0) throw Refusal(path, "is an inline array, which must be a field of a struct");

            var fields = new NativeField[members.Length];
            int end = 0, widest = 1;
            for (int i = 0; i < members.Length; i++)
            {
                // The field behind a property is named "<Name>k__BackingField".
                string name = members[i].Name.TrimStart('<').Split('>')[0];
                var (elementType, length) = ElementsOf(members[i]);
                var element = Describe(elementType, $"{path}.{name}");
                int offset = RoundUp(end, element._alignment), size = element.Size * Math.Max(length, 1);
                fields[i] = new NativeField
                {
                    Name = Pin(Interop.Encode(name)!),
                    Offset = (uint)offset,
                    Size = (uint)size,
                    Length = (uint)length,
                    Element = element.Description,
                };
                (end, widest) = (offset + size, Math.Max(widest, element._alignment));
            }
            end = RoundUp(end, widest);
            if (type.StructLayoutAttribute?.Size > end) throw Refusal(path, "has a size of its own");
            var description = new NativeType { Size = (uint)end, Count = (uint)fields.Length, Fields = Pin(fields) };
            return new StateType(description, widest);
        }

        /// <summary>The length is 0 for a field that is no array.</summary>
        private static (Type Type, int Length) ElementsOf(FieldInfo field)
        {
            if (field.GetCustomAttribute<FixedBufferAttribute>() is { } buffer) return (buffer.ElementType, buffer.Length);
            int length = InlineLength(field.FieldType);
            return (length > 0 ? field.FieldType.GetFields(AnyField)[0].FieldType : field.FieldType, length);
        }

        /// <summary>The attribute is newer than this package's framework, so it is found by name.</summary>
        private static int InlineLength(Type type) => type.GetCustomAttributes(false)
            .Where(it => it.GetType().FullName == "System.Runtime.CompilerServices.InlineArrayAttribute")
            .Sum(it => (int)it.GetType().GetProperty("Length")!.GetValue(it)!);

        private static int RoundUp(int offset, int alignment) => (offset + alignment - 1) / alignment * alignment;
    }
}
