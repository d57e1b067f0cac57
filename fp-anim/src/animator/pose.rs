//! Where bones, sockets and hitboxes are, in the character's own frame.

use super::{AnimatorRef, Layer};
use crate::{Error, Hitbox};
use alloc::vec::Vec;
use fp_math::{Fp, Transform3, Vec3};

/// A hitbox that is on: the points within `radius` of the segment from `start` to `end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlacedHitbox<'a> {
    /// Its [`Hitbox::name`].
    pub name: &'a str,
    /// Its place among all the skeleton's hitboxes, on or off, in order of definition.
    pub index: u32,
    /// The origin of its socket.
    pub start: Vec3,
    /// Equal to `start` for a ball.
    pub end: Vec3,
    /// Above 0.
    pub radius: Fp,
}

impl<'a> AnimatorRef<'a> {
    /// Where a bone is. Only it and its ancestors are sampled.
    pub fn bone(self, name: &str) -> Result<Transform3, Error> {
        Ok(self.placed_bone(self.machine.compiled.rig.bones.find(name)?))
    }

    /// Where a socket is.
    pub fn socket(self, name: &str) -> Result<Transform3, Error> {
        Ok(self.placed_socket(self.machine.compiled.rig.sockets.find(name)?.into()))
    }

    /// Replaces the contents of `bones` with where each bone of the skeleton is, in their order.
    pub fn pose(self, bones: &mut Vec<Transform3>) {
        bones.clear();
        for (parent, bone) in self.machine.compiled.rig.parents.iter().zip(0..) {
            let local = self.local(bone);
            bones.push(parent.map_or(local, |parent| bones[usize::from(parent)] * local));
        }
    }

    /// The hitboxes that have no window or whose window is open, in order of definition.
    pub fn hitboxes(self) -> impl Iterator<Item = PlacedHitbox<'a>> {
        let is_on = move |it: &Hitbox| it.window.as_ref().is_none_or(|name| self.in_window(name));
        let mut count = 0;
        self.machine.skeleton().sockets.iter().enumerate().flat_map(move |(place, socket)| {
            let (mut placed, numbered) = (None, socket.hitboxes.iter().zip(count..));
            count += socket.hitboxes.len() as u32;
            numbered.filter(move |it| is_on(it.0)).map(move |(hitbox, index)| {
                let frame = placed.get_or_insert_with(|| self.placed_socket(place));
                let (start, end) = (frame.translation, frame.transform_point(hitbox.end));
                PlacedHitbox { name: &hitbox.name, index, start, end, radius: hitbox.radius }
            })
        })
    }

    fn placed_socket(self, place: usize) -> Transform3 {
        let socket = &self.machine.skeleton().sockets[place];
        let bone = self.placed_bone(self.machine.compiled.rig.socket_bones[place]);
        bone * Transform3::new(socket.translation, socket.rotation)
    }

    /// Multiplies from the root down, as `pose` does, so that both round alike. The recursion is
    /// bounded by `Skeleton::MAX_DEPTH`.
    fn placed_bone(self, bone: u16) -> Transform3 {
        let (parent, local) =
            (self.machine.compiled.rig.parents[usize::from(bone)], self.local(bone));
        parent.map_or(local, |parent| self.placed_bone(parent) * local)
    }

    /// A bone in its parent's frame, blended over the layers.
    fn local(self, bone: u16) -> Transform3 {
        let bone = usize::from(bone);
        let rest = self.machine.skeleton().bones[bone].rest();
        let sample = |layer: &Layer<'_>| {
            let Some(track) = self.machine.compiled.bone_tracks[layer.clip_index][bone] else {
                return rest;
            };
            let track = &layer.clip.0.bones[usize::from(track)];
            Transform3::new(
                track.translation.as_ref().map_or(rest.translation, |it| it.sample(layer.frame)),
                track.rotation.as_ref().map_or(rest.rotation, |it| it.sample(layer.frame)),
            )
        };
        self.blend(sample, |from, to, weight| from.lerp(to, weight))
    }
}
