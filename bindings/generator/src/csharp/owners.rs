//! Which C# type each function becomes a method of.

use super::{block, methods, names::Names};
use crate::surface::Surface;
use anyhow::{Context, Result};

/// A type with methods.
pub(super) struct Owner {
    /// Of its functions' names.
    pub(super) prefix: String,
    pub(super) name: String,
    pub(super) kind: Kind,
    /// The types of the leading arguments that an instance supplies, each with its expression.
    pub(super) supplies: Vec<(String, &'static str)>,
    /// What is not generated from a function.
    members: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// A struct that is a handle.
    Handle,
    /// A struct with fields to change.
    Math,
    /// A struct that pairs an arena with something in it.
    Accessor,
    /// A struct with a handle among its fields.
    Wrapper,
    Class,
    Static,
}

impl Owner {
    fn new(prefix: &str, name: &str, kind: Kind) -> Self {
        let supplies = match kind {
            Kind::Handle | Kind::Math => vec![(format!("Fp{name}"), "this")],
            Kind::Wrapper | Kind::Class => vec![(format!("Fp{name}"), "Handle")],
            Kind::Accessor => vec![("FpArena".into(), "_arena")],
            Kind::Static => Vec::new(),
        };
        Self { prefix: prefix.into(), name: name.into(), kind, supplies, members: Vec::new() }
    }

    /// An accessor of the thing with an `id` of this type, or else of the arena's only such thing.
    fn accessor(prefix: &str, name: &str, id: Option<&str>) -> Self {
        let mut owner = Self::new(prefix, name, Kind::Accessor);
        owner.supplies.extend(id.map(|id| (format!("Fp{id}"), "Id")));
        owner.members.push("private readonly Arena _arena;".into());
        owner.members.extend(match id {
            None => vec![format!("internal {name}(Arena arena) => _arena = arena;")],
            Some(id) => vec![
                format!("internal {name}(Arena arena, {id} id) => (_arena, Id) = (arena, id);"),
                format!("/// <summary>What names it.</summary>\npublic {id} Id {{ get; }}"),
            ],
        });
        owner
    }

    fn head(&self, is_disposable: bool) -> String {
        let name = &self.name;
        match self.kind {
            Kind::Handle if is_disposable => {
                format!("public readonly unsafe partial struct {name} : IDisposable")
            }
            Kind::Math => format!("public unsafe partial struct {name}"),
            Kind::Class => format!("public unsafe partial class {name}"),
            Kind::Static if name == "Library" => {
                format!("public static unsafe partial class {name}")
            }
            Kind::Accessor => {
                let doc = "The methods of one thing in one arena. It is only a name for the two, and is free to make.";
                format!(
                    "/// <summary>{doc}</summary>\npublic readonly unsafe partial struct {name}"
                )
            }
            _ => format!("public readonly unsafe partial struct {name}"),
        }
    }
}

/// A function belongs to the first of these whose prefix it has.
fn owners() -> Vec<Owner> {
    let mut owners = vec![
        Owner::new("fp_arena_", "Arena", Kind::Handle),
        Owner::new("fp_scene_", "Scene", Kind::Handle),
        Owner::new("fp_nav_mesh_", "NavMesh", Kind::Handle),
        Owner::accessor("fp_nav_", "Navigation", Some("Nav")),
        Owner::new("fp_tick_", "Tick", Kind::Wrapper),
        Owner::new("fp_session_", "Session", Kind::Class),
        Owner::new("fp_server_", "Server", Kind::Class),
    ];
    for name in ["Vec2", "Vec3", "Rot2", "Quat", "Rng"] {
        owners.push(Owner::new(&format!("fp_{}_", name.to_lowercase()), name, Kind::Math));
    }
    for n in [2, 3] {
        owners.push(Owner::new(&format!("fp{n}_geometry_"), &format!("Geometry{n}"), Kind::Handle));
        let mut world = Owner::accessor(&format!("fp{n}_"), &format!("World{n}"), None);
        for part in ["Body", "Shape", "Joint"] {
            let (prefix, name) = (format!("fp{n}_{}_", part.to_lowercase()), format!("{part}{n}"));
            owners.push(Owner::accessor(&prefix, &name, Some(&format!("{part}Id"))));
            let doc = format!("/// <summary>The {} with this id.</summary>", part.to_lowercase());
            world.members.push(format!(
                "{doc}\npublic {name} {part}({part}Id id) => new {name}(_arena, id);"
            ));
        }
        owners.push(world);
    }
    owners.extend(["Fp", "Library"].map(|name| Owner::new("fp_", name, Kind::Static)));
    owners
}

pub(super) fn write(surface: &Surface, names: &Names) -> Result<Vec<String>> {
    let mut owners = owners();
    for (module, function) in &surface.functions {
        let name = function.sig.ident.to_string();
        let owns = |owner: &&mut Owner| {
            name.starts_with(&owner.prefix) && (owner.name != "Fp" || *module == "math")
        };
        let owner = owners.iter_mut().find(owns).with_context(|| format!("{name} has no owner"))?;
        owner.members.extend(methods::write(function, owner, names));
    }
    let is_disposable = |owner: &Owner| owner.members.iter().any(|it| it.contains(" Dispose()"));
    Ok(owners
        .iter()
        .map(|owner| block(&owner.head(is_disposable(owner)), &owner.members))
        .collect())
}
