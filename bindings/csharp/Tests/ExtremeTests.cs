using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using FpSim;

namespace Tests
{
    /// <summary>A law over every function of a world or a navigation, with numbers at the edges of their range.</summary>
    internal static class ExtremeTests
    {
        private const int CallsPerFunction = 24, BufferItems = 4;
        private const BindingFlags Any = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Static | BindingFlags.Instance;

        private static readonly long[] Edges = { long.MinValue, -long.MaxValue, -(1L << 31), -1, 0, 1, 1L << 16, 1L << 31, 1L << 46, long.MaxValue };

        public static void NoNumberBreaksAnArenaAndARefusalChangesNothing()
        {
            var functions = typeof(Fp).Assembly.GetType("FpSim.Native")!.GetMethods(Any)
                .Where(it => it.Name.Split('_')[0] is "fp2" or "fp3" || it.Name.StartsWith("fp_nav_", StringComparison.Ordinal))
                .Where(it => it.GetParameters()[0].ParameterType == typeof(Arena));
            var outcomes = new HashSet<Status>();
            foreach (var function in functions)
            {
                for (ulong seed = 0; seed < CallsPerFunction; seed++)
                {
                    using var trial = new Trial(function.Name[2] == '3', seed);
                    ulong before = trial.Arena.GetHash();
                    var status = trial.Call(function);
                    outcomes.Add(status);
                    Check.That(status != Status.Broken, $"{function.Name} holds with seed {seed}");
                    Check.That(status is Status.Ok || trial.Arena.GetHash() == before, $"{function.Name} changes nothing with seed {seed}");
                    trial.Step();
                }
            }
            Check.That(outcomes.IsSupersetOf(new[] { Status.Ok, Status.Invalid }), "calls were both taken and refused");
        }

        /// <summary>An arena with one of each thing, and the arguments for one call.</summary>
        private sealed unsafe class Trial : IDisposable
        {
            private readonly List<object> _live = new List<object>();
            private readonly List<GCHandle> _pins = new List<GCHandle>();
            private readonly Navigation _navigation;
            private readonly bool _is3D;
            private Rng _rng;

            public Trial(bool is3D, ulong seed)
            {
                (_is3D, _rng) = (is3D, new Rng(seed));
                using var mesh = NavMesh.BakeGrid(new byte[] { 1 }, 1, Vec2.Zero, 8, 0);
                _navigation = Arena.Navigation(Arena.AddNav("land", mesh));
                _live.AddRange(new object[] { Arena, _navigation.Id, _navigation.AddAgent(Vec3.Zero) });
                _live.Add(_navigation.AddObstacle(ObstacleDef.Default.WithRadius(1).WithPosition(new Vec3(4, 0, 4))));
                var kind = seed % 4 == 0 ? BodyKind.Kinematic : BodyKind.Dynamic;
                if (is3D) Build(Arena.World3, kind);
                else Build(Arena.World2, kind);
            }

            public Arena Arena { get; } = Arena.Create();

            public Status Call(MethodInfo function)
            {
                var parameters = function.GetParameters();
                object Argument(ParameterInfo it) => it.Name switch
                {
                    _ when it.ParameterType.IsPointer => Buffer(it.ParameterType.GetElementType()!),
                    "size" => (nuint)Marshal.SizeOf(parameters[it.Position - 1].ParameterType.GetElementType()!),
                    "count" or "capacity" => (nuint)BufferItems,
                    _ => Value(it.ParameterType),
                };
                return (Status)function.Invoke(null, parameters.Select(Argument).ToArray())!;
            }

            public void Step()
            {
                _navigation.Step();
                if (_is3D) Arena.World3.Step();
                else Arena.World2.Step();
            }

            public void Dispose()
            {
                _pins.ForEach(pin => pin.Free());
                Arena.Dispose();
            }

            private void Build(World2 world, BodyKind kind)
            {
                world.Install();
                var (ground, shapes) = (world.AddBody(BodyDef2.Dynamic, ShapeDef2.Ball(1)), Array.Empty<ShapeId>());
                var body = world.Body(world.AddBody(BodyDef2.Default.WithKind(kind).WithPosition(new Vec2(0, 2)), ShapeDef2.Ball(1)));
                var joint = world.AddJoint(JointDef2.Default.WithBodyA(ground).WithBodyB(body.Id));
                _live.AddRange(new object[] { ground, body.Id, body.GetShapes(ref shapes)[0], joint });
            }

            private void Build(World3 world, BodyKind kind)
            {
                world.Install();
                var (ground, shapes) = (world.AddBody(BodyDef3.Dynamic, ShapeDef3.Ball(1)), Array.Empty<ShapeId>());
                var body = world.Body(world.AddBody(BodyDef3.Default.WithKind(kind).WithPosition(new Vec3(0, 2, 0)), ShapeDef3.Ball(1)));
                var joint = world.AddJoint(JointDef3.Default.WithBodyA(ground).WithBodyB(body.Id));
                _live.AddRange(new object[] { ground, body.Id, body.GetShapes(ref shapes)[0], joint });
            }

            private IntPtr Buffer(Type type)
            {
                var items = Array.CreateInstance(type, BufferItems);
                object item = Value(type);
                for (int i = 0; i < BufferItems; i++) items.SetValue(item, i);
                _pins.Add(GCHandle.Alloc(items, GCHandleType.Pinned));
                return _pins[^1].AddrOfPinnedObject();
            }

            /// <summary>A definition keeps most of its defaults, so that one bad field does not hide the rest.</summary>
            private object Value(Type type)
            {
                var live = _live.FindAll(it => it.GetType() == type);
                if (live.Count > 0) return live[_rng.NextInt(0, live.Count)];
                if (type == typeof(Fp)) return Fp.FromRaw(Edges[_rng.NextInt(0, Edges.Length)]);
                if (type == typeof(OptionalFp)) return (OptionalFp)(Fp)Value(typeof(Fp));
                if (type.IsEnum) return Enum.ToObject(type, _rng.NextInt(0, Enum.GetValues(type).Length));

                object? defaults = type.GetProperty("Default")?.GetValue(null);
                object value = defaults ?? Activator.CreateInstance(type)!;
                var fields = type.GetFields(BindingFlags.Public | BindingFlags.Instance);
                foreach (var field in fields.Where(it => !it.FieldType.IsPrimitive))
                {
                    bool isNeeded = field.FieldType == typeof(BodyId) || field.Name == "Radius";
                    if (isNeeded || _rng.NextInt(0, defaults == null ? 2 : fields.Length / 2) == 0) field.SetValue(value, Value(field.FieldType));
                }
                return value;
            }
        }
    }
}
