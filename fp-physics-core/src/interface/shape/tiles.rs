//! Making, reading and changing a tile map.

use super::{
    bake::Baked,
    builder::{Shape, size},
    geometries::own_geometry,
    read::ShapeRef,
    write::ShapeMut,
};
use crate::{
    foundation::{Error, Layer, require},
    geometry::{Parts, TileMap},
    interface::space::Space,
    state::{Mark, digest},
};
use alloc::vec::Vec;
use fp_math::{Fp, Vec2};
use smallvec::SmallVec;

impl<S: Space<2, Vector = Vec2>> Shape<2, S> {
    /// A grid for a static or kinematic body, at a byte a cell in the arena, so that edits roll back. `tiles` are rows
    /// of `columns`, from the body's origin along x and then up, in square cells of this `side`.
    ///
    /// Tile 0 is empty, and tile 1 is the first of the `kinds`. Those are up to 255 convex shapes about a cell's middle
    /// and within it. Each keeps its own surface, filter and user data.
    pub fn tile_map(
        columns: u32,
        side: Fp,
        kinds: impl IntoIterator<Item = Self>,
        tiles: impl IntoIterator<Item = u8>,
    ) -> Self {
        let bake = || {
            let (side, tiles) = (
                size("a cell's side", side)?,
                tiles.into_iter().take((1 << 24) + 1).collect::<Vec<_>>(),
            );
            let rows = tiles
                .len()
                .checked_div(columns as usize)
                .ok_or_else(|| Error::invalid("a tile map has no columns"))?;
            require(tiles.len() <= 1 << 24, "a tile map has from 1 to 16,777,216 cells")?;
            require(rows * columns as usize == tiles.len(), "a tile map's last row is not full")?;
            let kinds: Vec<_> = kinds.into_iter().take(256).collect();
            let count = kinds.len();
            require(count > 0, "a tile map needs a kind of tile")?;
            let is_map = |kind: &Self| matches!(kind.baked, Ok(Baked::Tiles(..)));
            require(!kinds.iter().any(is_map), "a kind of tile cannot be a tile map")?;
            let Baked::Asset(kinds, id) = Self::level(kinds).baked? else {
                unreachable!("a level is an asset")
            };
            require(kinds.members().len() == count, "a kind of tile cannot be a level")?;
            let elements = TileMap::<2, S>::pack([columns, rows as u32], side, &tiles);
            TileMap { kinds: &kinds, elements: &elements }.check()?;
            Ok(Baked::Tiles(kinds, id, elements.into()))
        };
        Self::from_baked(bake())
    }
}

impl<S: Space<2, Vector = Vec2>> ShapeRef<'_, 2, S> {
    /// The tile of a [tile map](Shape::tile_map) at a column and a row. It is `None` outside the map, and for any
    /// other shape.
    pub fn tile(&self, cell: [u32; 2]) -> Option<u8> {
        let Parts::Tiles(map) = self.store.parts(self.store.shape(self.index)) else { return None };
        map.part_at(cell).map(|part| map.kind(part))
    }
}

impl<S: Space<2, Vector = Vec2>> ShapeMut<'_, 2, S> {
    /// Gives a [tile map](Shape::tile_map) new tiles, each at a column and a row. Only the bodies near them wake. If
    /// one is refused, none is set.
    pub fn set_tiles(
        &mut self,
        tiles: impl IntoIterator<Item = ([u32; 2], u8)>,
    ) -> Result<(), Error> {
        let (shape, editor) = (self.index, &mut self.editor);
        let (physics, store) = (editor.physics, editor.store());
        let Parts::Tiles(map) = store.parts(store.shape(shape)) else {
            return Err(Error::invalid("only a tile map has tiles to set"));
        };
        let (mut edits, mut near) =
            (SmallVec::<[(u32, u8); 16]>::new(), SmallVec::<[u32; 16]>::new());
        let mut is_changed = false;
        for (cell @ [column, row], kind) in tiles {
            let missing =
                || Error::invalid(format_args!("the tile map has no column {column} in row {row}"));
            let part = map.part_at(cell).ok_or_else(missing)?;
            map.check_kind(kind)?;
            edits.push((part, kind));
            if map.kind(part) != kind {
                let bounds = store
                    .owner(shape)
                    .pose
                    .apply_bounds(map.cell_bounds(cell))
                    .grown(store.scale.margin());
                physics
                    .tree(store.view)
                    .near(Some(Layer::Moving), &bounds.quantised(), |it| near.push(it));
                is_changed = true;
            }
        }
        if !is_changed {
            return Ok(());
        }
        let index = own_geometry(editor, shape)?;
        let start = physics.geometries.get(editor.arena.view(), index).start as usize;
        let mut edit = 0;
        for (part, kind) in edits {
            let elements = editor.arena.get_mut(physics.elements);
            TileMap::<2, S>::set_kind(part, kind, |it| {
                elements.into_mut(start + it).expect("the map has the cell")
            });
            edit = digest(edit, &(u64::from(part) << 32 | u64::from(kind)));
        }
        physics.geometries.note_edit(editor.arena, index, edit);
        // Their pairs are found afresh. Marking the map instead would do that for every body on it.
        for other in near.into_iter().filter(|&it| it != shape) {
            editor.wake(editor.store().shape(other).body);
            editor.mark(other, Mark::Moved);
        }
        Ok(())
    }
}
