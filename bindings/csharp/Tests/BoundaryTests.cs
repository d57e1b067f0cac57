using System;
using System.Linq;
using System.Reflection;
using System.Threading.Tasks;
using FpSim;
using Samples;

namespace Tests
{
    /// <summary>Laws over every function of the native library, found by reflection.</summary>
    internal static class BoundaryTests
    {
        private const BindingFlags Hidden = BindingFlags.NonPublic | BindingFlags.Static | BindingFlags.Instance;

        /// <summary>Their only pointer may be null.</summary>
        private static readonly string[] WithOptionalPointer = { "fp2_install", "fp3_install" };

        private static readonly MethodInfo[] Functions =
            typeof(Fp).Assembly.GetType("FpSim.Native")!.GetMethods(Hidden).Where(it => it.ReturnType == typeof(Status)).ToArray();

        public static void EveryFunctionRefusesZeroesAndHandlesOfAnotherKind()
        {
            using var mesh = NavMesh.BakeGrid(new byte[] { 1 }, 1, Vec2.Zero, 4, 0);
            using var arena = Arena.Create();
            Check.That(Functions.Length > 200, "the functions were found");
            foreach (var function in Functions)
            {
                Check.That(Call(function, _ => null) != Status.Ok, $"{function.Name} refuses zeroes");
                var status = Call(function, type => Disguised(type == typeof(NavMesh) ? (object)arena : mesh, type));
                Check.That(status is Status.Stale or Status.Null or Status.Invalid, $"{function.Name} refuses, and not with {status}");
            }
        }

        public static void EveryFunctionRefusesNullPointersAndChangesNothing()
        {
            using var mesh = NavMesh.BakeGrid(new byte[] { 1 }, 1, Vec2.Zero, 4, 0);
            using var scene = Scene.Load(System.Text.Encoding.UTF8.GetBytes("{\"dimensions\": 2, \"bodies\": []}"));
            using var session = Sumo.Type.StartLocal(new Setup(1).SetConfig(0u));
            using Arena flat = Arena.Create(), solid = Arena.Create();
            flat.World2.Install();
            solid.World3.Install();
            var body = flat.World2.AddBody(BodyDef2.Dynamic, ShapeDef2.Ball(1));
            solid.World3.AddBody(BodyDef3.Dynamic, ShapeDef3.Ball(1));
            var (shapes, nav) = (Array.Empty<ShapeId>(), flat.AddNav("land", mesh));
            object[] live =
            {
                mesh, scene, nav, body, flat.World2.Body(body).GetShapes(ref shapes)[0], flat.Navigation(nav).AddAgent(Vec3.Zero),
                Inner(flat.AddValue<byte>("value")), Inner(flat.AddList<byte>("list")), Inner(flat.AddPool<byte>("pool")),
                typeof(Session).GetProperty("Handle", Hidden)!.GetValue(session)!, (nuint)1,
            };

            var hashes = (flat.GetHash(), solid.GetHash());
            var withPointers = Functions.Where(it => it.GetParameters().Any(parameter => parameter.ParameterType.IsPointer));
            foreach (var function in withPointers.Where(it => !WithOptionalPointer.Contains(it.Name)))
            {
                var arena = function.Name.StartsWith("fp3", StringComparison.Ordinal) ? solid : flat;
                var status = Call(function, type => live.Append(arena).FirstOrDefault(it => it.GetType() == type));
                Check.That(status is Status.Null or Status.Stale or Status.Invalid, $"{function.Name} refuses, and not with {status}");
                Check.Equal(hashes, (flat.GetHash(), solid.GetHash()));
            }
        }

        public static void ThreadsReadOneSnapshotWhileEachRunsItsOwnSession()
        {
            using var arena = Arena.Create();
            var shared = arena.AddValue("shared", 7);
            using var snapshot = arena.Snapshot();
            var hashes = new ulong[4];
            Parallel.For(0, hashes.Length, thread =>
            {
                using var session = Sumo.Type.StartSyncTest(new Setup(2).SetConfig(3u), 2);
                for (int tick = 0; tick < 200; tick++)
                {
                    session.Step<Pad>(Pad.Scripted);
                    Check.Equal(7, shared.Get(snapshot));
                }
                hashes[thread] = session.Confirmed.GetHash();
            });
            Check.Equal(1, hashes.Distinct().Count());
        }

        public static void EveryCallbackIsStaticAndMarkedForAheadOfTimeCompilers()
        {
            var fields = typeof(Fp).Assembly.GetType("FpSim.Callbacks")!.GetFields(BindingFlags.NonPublic | BindingFlags.Static);
            var callbacks = fields.Select(field => field.GetValue(null)).OfType<Delegate>().Select(it => it.Method).ToArray();
            Check.Equal(4, callbacks.Length);
            foreach (var method in callbacks)
            {
                bool isMarked = method.CustomAttributes.Any(it => it.AttributeType.Name == "MonoPInvokeCallbackAttribute");
                Check.That(method.IsStatic && isMarked, $"{method.Name} is static and marked");
            }
        }

        /// <summary>Calls with null for each pointer, and zero for each argument that <paramref name="supply"/> has none of.</summary>
        private static Status Call(MethodInfo function, Func<Type, object?> supply)
        {
            object? Argument(Type type) => type.IsPointer ? IntPtr.Zero : supply(type) ?? Activator.CreateInstance(type);
            return (Status)function.Invoke(null, function.GetParameters().Select(it => Argument(it.ParameterType)).ToArray())!;
        }

        private static object Inner(object region) => region.GetType().GetFields(Hidden).Single().GetValue(region)!;

        /// <summary>A handle of this type with another's number, if it is a type of handle.</summary>
        private static object? Disguised(object handle, Type type)
        {
            if (type.GetField("_handle", Hidden) is not FieldInfo field) return null;
            object disguised = Activator.CreateInstance(type)!;
            field.SetValue(disguised, Inner(handle));
            return disguised;
        }
    }
}
