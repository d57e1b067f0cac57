//! Baking from outlines in the plane.

use super::flat::{check_radius, fill_marks, finish};
use crate::{
    Error, Mark, NavMesh,
    error::ensure,
    frame::{MeshFrame, sealed::Sealed},
    planar::{LabelledTriangles, Segment, snap},
};
use alloc::vec::Vec;
use fp_math::{Fp, Vec2};

#[derive(Clone, Copy, Debug)]
enum Brush {
    Floor,
    Hole,
    Mark(Mark),
}

/// Floors and holes in the plane, each laid over those before it.
///
/// Outlines may run either way round, overlap, and cross themselves.
///
/// ```
/// use fp_math::{fp, vec2};
///
/// let mesh = fp_nav::Outlines::new()
///     .floor([vec2!(0, 0), vec2!(20, 0), vec2!(20, 10), vec2!(0, 10)])
///     .hole([vec2!(8, 2), vec2!(12, 2), vec2!(10, 8)])
///     .bake(fp!(0.5))?;
/// assert!(!mesh.query().contains(vec2!(10, 1.75)));
/// # Ok::<(), fp_nav::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Outlines {
    shapes: Vec<(Brush, Vec<Vec2>)>,
}

impl Outlines {
    /// An empty plane.
    pub fn new() -> Self {
        Self::default()
    }

    fn push(&mut self, brush: Brush, outline: impl IntoIterator<Item = Vec2>) -> &mut Self {
        self.shapes.push((brush, outline.into_iter().collect()));
        self
    }

    /// Makes the inside of an outline walkable, with the default [`Mark`].
    pub fn floor(&mut self, outline: impl IntoIterator<Item = Vec2>) -> &mut Self {
        self.push(Brush::Floor, outline)
    }

    /// Removes the inside of an outline.
    pub fn hole(&mut self, outline: impl IntoIterator<Item = Vec2>) -> &mut Self {
        self.push(Brush::Hole, outline)
    }

    /// Gives a mark to whatever floor is inside an outline.
    pub fn mark(&mut self, outline: impl IntoIterator<Item = Vec2>, mark: Mark) -> &mut Self {
        self.push(Brush::Mark(mark), outline)
    }

    /// Bakes a mesh that keeps `agent_radius`, from 0 to 128, clear of all walls.
    pub fn bake(&self, agent_radius: Fp) -> Result<NavMesh, Error> {
        let radius = check_radius(agent_radius)?;
        let frame =
            MeshFrame::around(self.shapes.iter().flat_map(|it| &it.1).map(|it| it.to_world()))?;
        let mut segments = Vec::new();
        for (layer, (brush, outline)) in (0..).zip(&self.shapes) {
            let count = outline.len();
            ensure!(count >= 3, "outline {layer} has {count} points, but needs at least 3");
            if let Brush::Mark(mark) = brush {
                mark.label()?;
            }
            let ring: Vec<_> = outline.iter().map(|&point| frame.local(point).at).collect();
            segments.extend(Segment::ring(&ring, layer));
        }
        let label = |layers: &[(u32, i32)]| {
            layers.iter().fold(None, |below, &(layer, _)| match self.shapes[layer as usize].0 {
                Brush::Floor => Some(0),
                Brush::Hole => None,
                Brush::Mark(mark) => below.and(mark.label().ok()),
            })
        };
        let visible = LabelledTriangles::new(&snap(&segments)?, &[], label)?.borders();
        finish(frame, fill_marks(&visible)?, radius)
    }
}
