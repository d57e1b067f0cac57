#nullable enable
using System;

namespace FpSim
{
    public partial struct Pose2
    {
        /// <summary>A pose from its parts.</summary>
        public Pose2(Vec2 position, Rot2 rotation) => (Position, Rotation) = (position, rotation);
    }

    public partial struct BodyDef2
    {
        /// <summary>A body that nothing moves.</summary>
        public static BodyDef2 Static => Default;

        /// <summary>A body that its velocity alone moves.</summary>
        public static BodyDef2 Kinematic => Default.WithKind(BodyKind.Kinematic);

        /// <summary>A body that forces and contacts move.</summary>
        public static BodyDef2 Dynamic => Default.WithKind(BodyKind.Dynamic);
    }

    public partial struct ShapeDef2
    {
        /// <summary>A ball, which in 2D is a disc.</summary>
        public static ShapeDef2 Ball(Fp radius) => Default.WithRadius(radius);

        /// <summary>A box that reaches this far from its middle.</summary>
        public static ShapeDef2 Box(Vec2 halfExtents) => Default.WithKind(ShapeKind.Box).WithHalfExtents(halfExtents);

        /// <summary>A capsule along y, whose round ends have their middles this far from its own.</summary>
        public static ShapeDef2 Capsule(Fp halfHeight, Fp radius) =>
            Default.WithKind(ShapeKind.Capsule).WithHalfHeight(halfHeight).WithRadius(radius);

        /// <summary>A prepared hull, chain, mesh or the like.</summary>
        public static ShapeDef2 Of(Geometry2 geometry) => Default.WithKind(ShapeKind.Geometry).WithGeometry(geometry);
    }

    public readonly unsafe partial struct World2
    {
        /// <summary>Adds a body with one shape.</summary>
        public BodyId AddBody(BodyDef2 def, ShapeDef2 shape) => AddBody(def, new ReadOnlySpan<ShapeDef2>(&shape, 1));
    }
}
