//! The little that the plugin needs to know about a dimension.

/// The `Physics` of `fp-physics2d` or of `fp-physics3d`.
pub trait PhysicsHandle: sealed::Bodies {}

pub(crate) mod sealed {
    use fp_arena::View;
    use fp_math::{Fp, Transform3};
    use fp_physics_core::BodyId;

    pub trait Bodies: Copy + Send + Sync + 'static {
        const IS_FLAT: bool;

        fn units_per_metre(self, view: View<'_>) -> Fp;
        /// Each body's id and user data.
        fn list(self, view: View<'_>) -> Vec<(BodyId, u64)>;
        fn user_data(self, view: View<'_>, id: BodyId) -> Option<u64>;
        /// A body's pose, if it exists and has this user data.
        fn pose(self, view: View<'_>, id: BodyId, user_data: u64) -> Option<Transform3>;
    }
}

macro_rules! dimension {
    ($feature:literal, $physics:ty, $is_flat:literal, |$body:ident| $position:expr, $rotation:expr) => {
        #[cfg(feature = $feature)]
        const _: () = {
            use fp_arena::View;
            use fp_math::{Fp, Transform3};
            use fp_physics_core::BodyId;

            impl PhysicsHandle for $physics {}

            impl sealed::Bodies for $physics {
                const IS_FLAT: bool = $is_flat;

                fn units_per_metre(self, view: View<'_>) -> Fp {
                    self.world(view).units_per_metre()
                }

                fn list(self, view: View<'_>) -> Vec<(BodyId, u64)> {
                    self.world(view).bodies().map(|it| (it.id(), it.user_data())).collect()
                }

                fn user_data(self, view: View<'_>, id: BodyId) -> Option<u64> {
                    Some(self.world(view).body(id).ok()?.user_data())
                }

                fn pose(self, view: View<'_>, id: BodyId, user_data: u64) -> Option<Transform3> {
                    let world = self.world(view);
                    let $body = world.body(id).ok().filter(|it| it.user_data() == user_data)?;
                    Some(Transform3::new($position, $rotation))
                }
            }
        };
    };
}

dimension!(
    "2d",
    fp_physics2d::Physics,
    true,
    |body| body.position().extend(Fp::ZERO),
    fp_math::Quat::from_rotation_z(body.angle())
);
dimension!("3d", fp_physics3d::Physics, false, |body| body.position(), body.rotation());
