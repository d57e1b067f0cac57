//! Baking a shape's definition into geometry, for the arena or as an asset.

use super::builder::Shape;
use crate::{
    foundation::{Error, Length, require},
    geometry::{
        Dimension, ElementOf, Form, Geometry, Level, LevelMember, Parts, ShapeDefinition, TileMap,
    },
    interface::space::Space,
};
use alloc::{sync::Arc, vec::Vec};
use fp_arena::{Arena, AssetId};

#[derive(Clone, Debug)]
pub(crate) enum Baked<const D: usize, S: Space<D>> {
    /// For the arena.
    Stored(LevelMember<D, S>),
    Asset(Arc<Level<D, S>>, AssetId<Level<D, S>>),
    /// The kinds of tile as an asset, and the grid for the arena.
    Tiles(Arc<Level<D, S>>, AssetId<Level<D, S>>, Arc<[ElementOf<D, S>]>),
}

impl<const D: usize, S: Space<D>> Baked<D, S> {
    fn one(member: LevelMember<D, S>) -> Result<Self, Error> {
        if member.geometry.stored().is_some() {
            Ok(Self::Stored(member))
        } else {
            Self::asset([member].into())
        }
    }

    fn asset(members: Vec<LevelMember<D, S>>) -> Result<Self, Error> {
        let level = Arc::new(Level::new(members)?);
        // With the id known, a world that has the asset need not hash it again.
        let id = Arena::new().add_asset("", level.clone())?;
        Ok(Self::Asset(level, id))
    }

    /// For a level that is to hold them.
    fn members(&self) -> Result<&[LevelMember<D, S>], Error> {
        match self {
            Self::Stored(member) => Ok(core::slice::from_ref(member)),
            Self::Asset(level, _) => Ok(level.members()),
            Self::Tiles(..) => Err(Error::invalid("a level cannot hold a tile map")),
        }
    }

    /// What of it goes into the arena's elements.
    pub(super) fn elements(&self) -> &[ElementOf<D, S>] {
        match self {
            Self::Stored(member) => member.geometry.stored().map_or(&[], |it| it.1),
            Self::Asset(..) => &[],
            Self::Tiles(.., elements) => elements,
        }
    }

    pub(crate) fn parts(&self) -> Parts<'_, D, S> {
        match self {
            Self::Stored(member) => Parts::Stored(member.geometry.solid()),
            Self::Asset(level, _) => Parts::Level(level),
            Self::Tiles(kinds, _, elements) => Parts::Tiles(TileMap { kinds, elements }),
        }
    }
}

/// Changes a definition.
pub(crate) type Redefine<'a, const D: usize, S> =
    &'a dyn Fn(&mut ShapeDefinition<D, <S as Dimension<D>>::Orientation>) -> Result<(), Error>;

pub(crate) fn bake<const D: usize, S: Space<D>>(
    definition: ShapeDefinition<D, S::Orientation>,
) -> Result<Baked<D, S>, Error> {
    Baked::one(LevelMember::bake(definition, None)?)
}

/// Changes each definition, and bakes again.
pub(crate) fn rebake<const D: usize, S: Space<D>>(
    baked: Baked<D, S>,
    change: Redefine<'_, D, S>,
) -> Result<Baked<D, S>, Error> {
    let rebake = |LevelMember { mut definition, options, .. }| {
        change(&mut definition)?;
        LevelMember::bake(definition, options)
    };
    match baked {
        Baked::Stored(member) => Baked::one(rebake(member)?),
        Baked::Asset(level, _) => {
            Baked::asset(level.members().iter().cloned().map(rebake).collect::<Result<_, _>>()?)
        }
        Baked::Tiles(..) => Err(Error::invalid(
            "a tile map cannot be moved, turned, mirrored or rounded; place its body",
        )),
    }
}

/// Many shapes as one asset.
pub(crate) fn bake_level<const D: usize, S: Space<D>>(
    shapes: &mut dyn Iterator<Item = Shape<D, S>>,
) -> Result<Baked<D, S>, Error> {
    let mut members = Vec::new();
    for shape in shapes {
        shape.material.check(Length::SPAN)?;
        let options = (shape.material, shape.user_data);
        for member in shape.baked?.members()? {
            let is_editable =
                matches!(member.definition.form, Form::HeightField { editable: true, .. });
            require(!is_editable, "a level cannot hold an editable height field")?;
            members
                .push(LevelMember { options: member.options.or(Some(options)), ..member.clone() });
        }
    }
    Baked::asset(members)
}
