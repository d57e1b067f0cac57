using System;
using System.Text;
using FpSim;

namespace Tests
{
    /// <summary>Each way in which a generated method passes its arguments and results.</summary>
    internal static class WorldTests
    {
        private static readonly Fp Centimetre = Fp.FromRatio(1, 100);

        public static void ABallLandsOnAMeshAndQueriesFindIt()
        {
            using var arena = Arena.Create();
            var world = arena.World3;
            world.Install();
            var corners = new[] { new Vec3(-9, 0, -9), new Vec3(-9, 0, 9), new Vec3(9, 0, 9), new Vec3(9, 0, -9) };
            using var floor = Geometry3.Mesh(corners, new uint[] { 0, 1, 2, 0, 2, 3 });
            var ground = world.AddBody(BodyDef3.Static, ShapeDef3.Of(floor).WithFilter(new Filter(layers: 2)));
            var def = BodyDef3.Dynamic.WithPosition(new Vec3(1, 6, 2)).WithMass(3);
            var ball = world.Body(world.AddBody(def, ShapeDef3.Ball(1).WithContactEvents(true)));
            ball.SetLocks(new Locks { X = true });
            ball.ApplyImpulse(new Vec3(5, 0, 0));

            var (events, speed) = (Array.Empty<PhysicsEvent3>(), Fp.Zero);
            for (int tick = 0; tick < 120; tick++)
            {
                world.Step();
                foreach (var it in world.GetEvents(ref events)) speed = Fp.Max(speed, it.Speed);
            }
            var info = ball.GetInfo();
            Check.Near(10, speed, 25 * Centimetre);
            Check.Near(0, info.Pose.Position.Distance(new Vec3(1, 1, 2)), Centimetre);
            Check.Equal((3, true, BodyKind.Dynamic), (info.Mass, info.Asleep, info.Kind));

            var (from, down, hits) = (new Vec3(1, 5, 2), new Vec3(0, -9, 0), Array.Empty<Hit3>());
            Check.Equal(2, world.CastRayAll(from, down, ref hits).Length);
            Check.Equal(ball.Id, world.CastShape(ShapeDef3.Ball(1), new Pose3(from, Quat.Identity), down).Body);
            Check.Equal(ground, world.CastRay(from, down, QueryFilter.Default.WithExcluded(ball.Id)).Body);
            Check.Throws<ArgumentException>("1 of 2", () => world.GetPoses(new[] { ground, ball.Id }, new Pose3[1]));
            Check.Fails(Status.Invalid, "not initialised", () => world.AddBody(new BodyDef3(), ShapeDef3.Ball(1)));
            ball.Remove();
            Check.That(!ball.Exists(), "the ball is gone");
        }

        public static void ACarSpeedsUpAsItsEngineSays()
        {
            using var arena = Arena.Create();
            var world = arena.World2;
            world.Install();
            world.AddBody(BodyDef2.Static.WithPosition(new Vec2(0, -1)), ShapeDef2.Box(new Vec2(99, 1)));
            var car = world.Body(world.AddBody(BodyDef2.Dynamic.WithPosition(new Vec2(0, 2)), ShapeDef2.Box(new Vec2(3, 1))));
            var wheel = WheelDef2.Default.WithRadius(1);
            car.AddVehicle(new[] { wheel.WithHub(new Vec2(2, -1)), wheel.WithHub(new Vec2(-2, -1)) }, VehicleDef2.Default.WithAcceleration(3));
            car.Drive(VehicleControls.Default.WithThrottle(1));
            for (int tick = 0; tick < 120; tick++) world.Step();

            // Less 0.15 m/s² of rolling resistance.
            Check.Near(570 * Centimetre, car.GetVelocity().X, 10 * Centimetre);
            var wheels = Array.Empty<WheelInfo2>();
            Check.Near(1, car.GetWheels(ref wheels)[1].Pose.Position.Y, Centimetre);
            car.RemoveVehicle();
            Check.Fails(Status.Invalid, "not a vehicle", () => car.Drive(VehicleControls.Default));
        }

        public static void ASceneGivesItsBodiesAndItsUserData()
        {
            const string File = "{\"dimensions\": 2, \"bodies\": [{\"type\": \"static\"}, {\"name\": \"tür\", \"user\": \"é\", \"position\": [3, 4]}]}";
            using var scene = Scene.Load(Encoding.UTF8.GetBytes(File));
            using var arena = Arena.Create();
            var bodies = Array.Empty<BodyId>();
            var door = arena.World2.AddScene(scene, ref bodies)[scene.FindBody("tür")];
            Check.Equal((new Vec2(3, 4), "\"é\""), (arena.World2.Body(door).GetPose().Position, scene.GetBodyUser(1)));
            Check.Equal(2, arena.World2.GetBodies(ref bodies).Length);
        }

        public static void AnAgentWalksToItsGoal()
        {
            using var baked = NavMesh.BakeGrid(new byte[] { 1, 0, 1, 1, 1, 1 }, 3, Vec2.Zero, 4, 0);
            using var mesh = NavMesh.Load(baked.Save());
            using var arena = Arena.Create();
            var nav = arena.Navigation(arena.AddNav("land", mesh));
            var (from, to, points) = (new Vec3(1, 0, 0), new Vec3(11, 0, 0), Array.Empty<Vec3>());
            Check.Equal((4, 14), (nav.FindPath(from, to, ref points).Length, nav.MeasurePath(from, to).Length));

            var agent = nav.AddAgent(from, AgentDef.Default.WithSpeed(7));
            nav.SetGoal(agent, to);
            for (int tick = 0; tick < 300; tick++) nav.Step();
            Check.Equal(AgentStatus.Arrived, nav.GetAgent(agent).Status);
        }
    }
}
