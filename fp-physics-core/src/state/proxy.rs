//! A shape's box in the broad phase. It is larger than the shape needs, so that it rarely changes.

use super::{
    body::BodyKind,
    editor::Editor,
    regions::BodyOf,
    scale::{Scale, Travel},
    shape::{Mark, Proxy},
    store::Store,
    velocity::{speed_bound, swing_of},
};
use crate::{
    foundation::{Aabb, Bvh, BvhMut, Layer, Length, Speed, Vector},
    geometry::{Dimension, Parts, PlacementOf},
};
use fp_spatial::QuantisedAabb;

#[inline(always)]
pub(crate) fn proxy_layer(kind: BodyKind) -> Layer {
    if kind == BodyKind::Static { Layer::Static } else { Layer::Moving }
}

/// What the box must cover: two of these overlap before their shapes come within the margin.
#[inline(always)]
pub(crate) fn tight_aabb<const D: usize, S: Dimension<D>>(
    parts: Parts<'_, D, S>,
    pose: &PlacementOf<D, S>,
    scale: &Scale,
) -> Aabb<D> {
    parts.bounds(pose).grown(scale.margin() / 2)
}

/// A new box, for a shape that will move by `shift` in the next tick.
#[inline]
pub(crate) fn fat_aabb<const D: usize>(
    needed: Aabb<D>,
    layer: Layer,
    shift: Vector<D>,
    scale: &Scale,
) -> QuantisedAabb<D> {
    if layer == Layer::Static {
        return needed.quantised();
    }
    let spare = (needed.half_extents().max_abs() / 4).min(scale.slop * 10);
    let reach = Vector::splat(spare * 16);
    let ahead = Vector::from_fn(|axis| shift[axis] * 3).min(reach).max(-reach);
    needed.grown(spare).swept(ahead).quantised()
}

/// How far the shape can move in any direction and stay covered; negative if it is not.
#[inline]
pub(crate) fn room_inside<const D: usize>(needed: Aabb<D>, covered: Aabb<D>) -> Length {
    let spare = (needed.min - covered.min).min(covered.max - needed.max);
    spare.0.into_iter().min().unwrap_or_default()
}

/// The same all along the shape's motion in the next tick, and the shift of that motion.
#[inline(always)]
pub(crate) fn swept_aabb<const D: usize, S: Dimension<D>>(
    store: &Store<'_, D, S>,
    body: &BodyOf<D, S>,
    tight: Aabb<D>,
) -> (Aabb<D>, Vector<D>) {
    if !store.is_swift(body) {
        return (tight, Vector::ZERO);
    }
    let shift = store.shift_ahead(body);
    match store.mass_properties(body).core_reach {
        Length::ZERO => (tight.swept(shift), shift),
        _ => turned_aabb(store, body, tight, shift),
    }
}

/// [`swept_aabb`] where turning changes the outline.
fn turned_aabb<const D: usize, S: Dimension<D>>(
    store: &Store<'_, D, S>,
    body: &BodyOf<D, S>,
    tight: Aabb<D>,
    shift: Vector<D>,
) -> (Aabb<D>, Vector<D>) {
    let properties = store.mass_properties(body);
    let radius = tight.half_extents().length_bound();
    if radius * 2 < properties.core_reach {
        let arm = tight.centre() - store.centre(body);
        if let Some((swing, stray)) = swing_of(store.world_turn_ahead(body), arm, radius) {
            return (tight.grown(stray).swept(shift + swing), shift + swing);
        }
    }
    // However it turns, it stays in a ball about its centre.
    let ball = Aabb::point(store.centre(body)).grown(properties.reach + store.scale.margin() / 2);
    let turned = tight.grown(store.turning_ahead(body)).intersection(ball).unwrap_or(tight);
    (turned.union(tight).swept(shift), shift)
}

/// A box around the points of a body that may be in `bounds` at some time in the next tick.
#[inline(always)]
pub(crate) fn arriving_aabb<const D: usize, S: Dimension<D>>(
    store: &Store<'_, D, S>,
    body: &BodyOf<D, S>,
    bounds: Aabb<D>,
) -> Aabb<D> {
    if !body.is_awake() || !store.is_swift(body) {
        return bounds;
    }
    let bounds = bounds.swept(-store.shift_ahead(body));
    let arm = (bounds.centre() - store.centre(body)).length_bound()
        + bounds.half_extents().length_bound();
    let reach = store.mass_properties(body).core_reach;
    bounds.grown(store.turn_ahead(body).arc(arm.min(reach)).min(reach * 2))
}

/// What a moving shape's proxy needs for the next tick.
#[derive(Clone, Copy)]
pub(crate) struct Refit<const D: usize> {
    room: Travel,
    /// A new box, if it would leave its own.
    fat: Option<QuantisedAabb<D>>,
    /// Whether its bounds were looked at.
    is_measured: bool,
}

impl<const D: usize> Refit<D> {
    /// For a shape that has room enough.
    #[inline(always)]
    pub(crate) fn within(room: Travel) -> Self {
        Self { room, fat: None, is_measured: false }
    }

    #[inline(never)]
    pub(crate) fn of<S: Dimension<D>>(
        store: &Store<'_, D, S>,
        tree: Bvh<'_, D>,
        shape: u32,
    ) -> Self {
        let body = store.owner(shape);
        let tight = tight_aabb(store.parts(store.shape(shape)), &body.pose, store.scale);
        let (needed, shift) = swept_aabb(store, body, tight);
        let (mut covered, mut fat) = (Aabb::from_quantised(tree.aabb(shape)), None);
        if room_inside(needed, covered) < Length::ZERO {
            let cells = fat.insert(fat_aabb(needed, Layer::Moving, shift, store.scale));
            covered = Aabb::from_quantised(cells);
        }
        Self { room: store.scale.slack(room_inside(tight, covered)), fat, is_measured: true }
    }

    /// `old_box`, if given, gets the box that is replaced, and then the shape has only [drifted](Mark::Drifted).
    #[inline(always)]
    pub(crate) fn apply(
        &self,
        shape: u32,
        (tree, proxy, first_marked): (&mut BvhMut<'_, D>, &mut Proxy, &mut u32),
        old_box: Option<&mut QuantisedAabb<D>>,
    ) {
        if let Some(fat) = self.fat {
            let mut mark = Mark::Outgrown;
            if let Some(old) = old_box {
                (*old, mark) = (*tree.as_ref().aabb(shape), Mark::Drifted);
            }
            tree.relocate(shape, fat);
            proxy.raise(shape, mark, first_marked);
        }
        proxy.room = self.room;
        // The parts of a shape have no boxes of their own, so any move may bring new ones near something.
        if !proxy.is_plain && self.is_measured {
            proxy.room = 0;
            proxy.raise(shape, Mark::Outgrown, first_marked);
        }
    }
}

impl<const D: usize, S: Dimension<D>> Editor<'_, D, S> {
    /// Gives a moving shape a new box if it would leave its own in the next tick.
    fn refit(&mut self, shape: u32) {
        let physics = self.physics;
        let refit = Refit::of(&self.store(), physics.tree(self.arena.view()), shape);
        let ((nodes, places, mut proxies, counters), _) =
            self.arena.lend((physics.nodes, physics.places, physics.proxies, physics.counters));
        let (tree, proxy) = (&mut BvhMut { nodes, places }, &mut proxies[shape as usize]);
        refit.apply(shape, (tree, proxy, &mut counters.first_marked), None);
    }

    /// Sets a body's velocity and spin, and wakes it.
    pub(crate) fn set_speeds(&mut self, index: u32, velocity: [Speed; D], spin: [Speed; D]) {
        let body = self.body_mut(index);
        (body.velocity, body.spin) = (velocity, spin);
        self.wake(index);
        self.cover_motion(index);
    }

    /// Makes a body's boxes cover the way that it is about to go.
    pub(crate) fn cover_motion(&mut self, index: u32) {
        let body = self.body(index);
        let ahead =
            self.arena[self.physics.scale].travel_at(speed_bound(&body.velocity, &body.spin));
        if ahead > 0 && body.is_awake() {
            self.each_shape(index, |editor, shape| {
                if editor.arena[editor.physics.proxies][shape as usize].room < ahead {
                    editor.refit(shape);
                }
            });
        }
    }
}
