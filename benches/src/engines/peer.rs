//! Choosing a peer at run time.

use crate::{
    runner::Contender,
    workload::{CHARACTER, Workload},
};
use anyhow::Result;
use fp_scenes::Dimensions;
use serde::Serialize;

/// Another engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, clap::ValueEnum)]
pub enum Peer {
    /// Box2D 3.2 with AVX2.
    Box2d,
    /// Box3D 0.1.
    Box3d,
    /// Rapier 0.36, deterministic.
    Rapier,
}

impl Peer {
    /// As its makers write it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Box2d => "Box2D",
            Self::Box3d => "Box3D",
            Self::Rapier => "Rapier",
        }
    }

    /// The settled workload, once for each way that the peer has of saving. There are none if this
    /// build lacks the peer in that dimension, or the scene has characters: no two movers do the same work.
    pub fn contenders(self, workload: &Workload) -> Result<Vec<Box<dyn Contender>>> {
        #[allow(unused_macros, reason = "a build may have no peers")]
        macro_rules! settled {
            ($($engine:expr),+) => {
                Ok(vec![$(Box::new(crate::runner::Runner::settle($engine?, workload))),+])
            };
        }
        let scene = &workload.scene;
        if scene.bodies.iter().any(|body| body.user == CHARACTER) {
            return Ok(Vec::new());
        }
        match (self, scene.dimensions) {
            #[cfg(feature = "box2d")]
            (Self::Box2d, Dimensions::Two) => settled!(super::box2d::Box2d::new(scene)),
            #[cfg(feature = "box3d")]
            (Self::Box3d, Dimensions::Three) => settled!(super::box3d::Box3d::new(scene)),
            #[cfg(feature = "rapier2d")]
            (Self::Rapier, Dimensions::Two) => {
                use super::rapier::{Saving, flat::Rapier};
                settled!(Rapier::new(scene, Saving::Clone), Rapier::new(scene, Saving::Bincode))
            }
            #[cfg(feature = "rapier3d")]
            (Self::Rapier, Dimensions::Three) => {
                use super::rapier::{Saving, solid::Rapier};
                settled!(Rapier::new(scene, Saving::Clone), Rapier::new(scene, Saving::Bincode))
            }
            (_, Dimensions::Two | Dimensions::Three) => Ok(Vec::new()),
        }
    }
}
