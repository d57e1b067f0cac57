//! The rules that a clip must keep.

use super::{BoneTrack, Clip, ClipBuilder, Event, Root, Window};
use crate::{
    Error, Skeleton,
    error::ensure,
    names::{Names, check_name},
    spatial::{check_point, unit},
};
use alloc::format;
use fp_math::{Curve, Fp, Interpolate, Vec3};

/// Of events, of windows and of tracks, each.
const MAX_ENTRIES: u16 = 1024;

impl ClipBuilder {
    /// Checks all but the name, and normalises rotations.
    pub(super) fn check(&mut self) -> Result<(), Error> {
        let (frames, rate) = (self.frames, self.frame_rate);
        let (most, fastest) = (Clip::MAX_FRAMES, Clip::MAX_FRAME_RATE);
        ensure!((Fp::ONE..=most).contains(&frames), "it has {frames} frames, not 1 to {most}");
        ensure!((1..=fastest).contains(&rate), "its frame rate is {rate}, not 1 to {fastest}");
        self.check_markers()?;

        Names::new("track", MAX_ENTRIES, self.tracks.iter().map(|it| &it.name))?;
        for track in &self.tracks {
            checked(&track.keys, frames, number)
                .map_err(|error| error.within(format!("track {:?}", track.name)))?;
        }
        check_root(&self.root, frames).map_err(|error| error.within("root"))?;
        Names::new("bone", Skeleton::MAX_BONES, self.bones.iter().map(|it| &it.name))?;
        self.bones.iter_mut().try_for_each(|bone| {
            check_bone(bone, frames).map_err(|error| error.within(format!("bone {:?}", bone.name)))
        })
    }

    fn check_markers(&self) -> Result<(), Error> {
        let count = self.events.len().max(self.windows.len());
        ensure!(
            count <= usize::from(MAX_ENTRIES),
            "it has more than {MAX_ENTRIES} events or windows"
        );
        let frames = self.frames;
        let inside = Fp::ZERO..=frames;
        for Event { name, at } in &self.events {
            check_name("event", name)?;
            ensure!(inside.contains(at), "event {name:?} is at {at}, outside 0 to {frames}");
        }
        for Window { name, from, to } in &self.windows {
            check_name("window", name)?;
            ensure!(from < to, "window {name:?} closes at {to}, not after it opens at {from}");
            ensure!(
                inside.contains(from) && inside.contains(to),
                "window {name:?} runs from {from} to {to}, outside 0 to {frames}"
            );
        }
        Ok(())
    }
}

fn check_root(root: &Root, frames: Fp) -> Result<(), Error> {
    check_point(root.axis)?;
    ensure!(root.axis.is_normalized(), "its axis has length {}, not 1", root.axis.length());
    root.translation.as_ref().map(|keys| checked(keys, frames, point)).transpose()?;
    root.turn.as_ref().map(|keys| checked(keys, frames, number)).transpose().map(drop)
}

fn check_bone(bone: &mut BoneTrack, frames: Fp) -> Result<(), Error> {
    bone.translation.as_ref().map(|keys| checked(keys, frames, point)).transpose()?;
    bone.rotation = bone.rotation.as_ref().map(|keys| checked(keys, frames, unit)).transpose()?;
    Ok(())
}

fn point(value: Vec3) -> Result<Vec3, Error> {
    check_point(value).map(|()| value)
}

fn number(value: Fp) -> Result<Fp, Error> {
    check_point(Vec3::splat(value)).map(|()| value)
}

/// The curve with each value passed through `check`, if its keys lie within the clip.
fn checked<T: Interpolate>(
    curve: &Curve<T>,
    frames: Fp,
    check: fn(T) -> Result<T, Error>,
) -> Result<Curve<T>, Error> {
    for time in [curve.start(), curve.end()] {
        ensure!((Fp::ZERO..=frames).contains(&time), "a key is at {time}, outside 0 to {frames}");
    }
    curve.try_map(check)
}
