//! Scene files.

use crate::boundary::{Capacity, Count, Error, FpStatus, Handle, In, Out, Text, guard};
use core::ffi::c_char;
use fp_scenes::Scene;

/// The contents of a scene file, which any number of arenas can be built from.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct FpScene {
    id: u64,
}

handle!(FpScene, Scene, "scene");

/// Reads a scene file: JSON in UTF-8 or UTF-16, of at most 64 MiB.
#[unsafe(no_mangle)]
extern "C" fn fp_scene_load(bytes: In<u8>, count: Count, scene: Out<FpScene>) -> FpStatus {
    let load = || Ok(FpScene::create(Scene::from_json(bytes.slice("bytes", count)?)?));
    guard(|| scene.fill("scene", load))
}

/// Destroys a scene. What was built from it stays.
#[unsafe(no_mangle)]
extern "C" fn fp_scene_destroy(scene: FpScene) -> FpStatus {
    guard(|| scene.destroy())
}

fn find(scene: &Scene, name: &str) -> Result<usize, Error> {
    scene.find(name).ok_or_else(|| Error::invalid(format_args!("no body is named {name:?}")))
}

/// The place of the body with this name among the ids that adding the scene gives.
#[unsafe(no_mangle)]
extern "C" fn fp_scene_find_body(scene: FpScene, name: Text, index: Out<usize>) -> FpStatus {
    guard(|| index.fill("index", || scene.read(|scene| find(scene, name.get("name")?))))
}

/// The file's own `user` value, as JSON.
#[unsafe(no_mangle)]
extern "C" fn fp_scene_get_user(
    scene: FpScene,
    text: Out<c_char>,
    capacity: Capacity,
    count: Out<Count>,
) -> FpStatus {
    guard(|| scene.read(|it| text.list("text", capacity, count)?.fill_text(&it.user.to_string())))
}

/// The `user` value of one of the file's bodies, as JSON.
#[unsafe(no_mangle)]
extern "C" fn fp_scene_get_body_user(
    scene: FpScene,
    index: usize,
    text: Out<c_char>,
    capacity: Capacity,
    count: Out<Count>,
) -> FpStatus {
    guard(|| {
        scene.read(|Scene { bodies, .. }| {
            let len = bodies.len();
            ensure!(index < len, Invalid, "the scene has {len} bodies, and none at {index}");
            text.list("text", capacity, count)?.fill_text(&bodies[index].user.to_string())
        })
    })
}
