#nullable enable
using System;

namespace FpSim
{
    public partial struct Pose3
    {
        /// <summary>A pose from its parts.</summary>
        public Pose3(Vec3 position, Quat rotation) => (Position, Rotation) = (position, rotation);
    }

    public partial struct BodyDef3
    {
        /// <summary>A body that nothing moves.</summary>
        public static BodyDef3 Static => Default;

        /// <summary>A body that its velocity alone moves.</summary>
        public static BodyDef3 Kinematic => Default.WithKind(BodyKind.Kinematic);

        /// <summary>A body that forces and contacts move.</summary>
        public static BodyDef3 Dynamic => Default.WithKind(BodyKind.Dynamic);
    }

    public partial struct ShapeDef3
    {
        /// <summary>A ball, which in 2D is a disc.</summary>
        public static ShapeDef3 Ball(Fp radius) => Default.WithRadius(radius);

        /// <summary>A box that reaches this far from its middle.</summary>
        public static ShapeDef3 Box(Vec3 halfExtents) => Default.WithKind(ShapeKind.Box).WithHalfExtents(halfExtents);

        /// <summary>A capsule along y, whose round ends have their middles this far from its own.</summary>
        public static ShapeDef3 Capsule(Fp halfHeight, Fp radius) =>
            Default.WithKind(ShapeKind.Capsule).WithHalfHeight(halfHeight).WithRadius(radius);

        /// <summary>A prepared hull, chain, mesh or the like.</summary>
        public static ShapeDef3 Of(Geometry3 geometry) => Default.WithKind(ShapeKind.Geometry).WithGeometry(geometry);
    }

    public readonly unsafe partial struct World3
    {
        /// <summary>Adds a body with one shape.</summary>
        public BodyId AddBody(BodyDef3 def, ShapeDef3 shape) => AddBody(def, new ReadOnlySpan<ShapeDef3>(&shape, 1));
    }
}
