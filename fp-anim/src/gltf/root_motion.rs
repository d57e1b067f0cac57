//! Moving a bone's travel over the ground out of the pose and into root motion.

use crate::{Bone, ClipBuilder, Error, Skeleton, error::ensure};
use fp_math::{Curve, Fp, Interpolate, Quat, Vec3};

pub(super) fn extract(
    mut clip: ClipBuilder,
    skeleton: &Skeleton,
    bone: &str,
) -> Result<ClipBuilder, Error> {
    let to_character = parent_rotation(&clip, skeleton, find(skeleton, bone)?)?;
    let track = clip.bones.iter_mut().find(|track| track.name == bone);
    let Some(keys) = track.and_then(|track| track.translation.as_mut()) else {
        return Ok(clip);
    };
    let start = keys.keys()[0].value;
    let travel = |point: Vec3| Vec3 { y: Fp::ZERO, ..to_character * (point - start) };
    let path = keys.map(travel);
    *keys = keys.map(|point| point - to_character.inverse() * travel(point));
    Ok(clip.root_translation(path))
}

fn find<'a>(skeleton: &'a Skeleton, name: &str) -> Result<&'a Bone, Error> {
    let found = skeleton.bones.iter().find(|bone| bone.name == name);
    found.ok_or_else(|| Error::Unknown { kind: "bone", name: name.into() })
}

/// How the bone's parent is turned in the character's frame, which must not change in the clip.
fn parent_rotation(clip: &ClipBuilder, skeleton: &Skeleton, bone: &Bone) -> Result<Quat, Error> {
    let Some(name) = &bone.parent else { return Ok(Quat::IDENTITY) };
    let parent = find(skeleton, name)?;
    let mut rotation = parent.rotation;
    if let Some(track) = clip.bones.iter().find(|track| track.name == *name) {
        let noise = Fp::from_raw(16);
        let is_still = holds(&track.translation, |a, b| a.abs_diff_eq(b, noise))
            && holds(&track.rotation, |a, b| a.angle_between(b) <= noise);
        ensure!(is_still, "{name:?} moves, and is above the bone that gives root motion");
        rotation = track.rotation.as_ref().map_or(rotation, |keys| keys.sample(Fp::ZERO));
    }
    Ok(parent_rotation(clip, skeleton, parent)? * rotation)
}

fn holds<T: Interpolate>(curve: &Option<Curve<T>>, is_near: impl Fn(T, T) -> bool) -> bool {
    let keys = curve.as_ref().map_or(&[][..], Curve::keys);
    keys.iter().all(|key| is_near(key.value, keys[0].value))
}
