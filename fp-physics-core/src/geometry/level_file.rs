//! A level as bytes: little-endian 64-bit words that hold the definitions, which are baked again on
//! loading. So a later release can bake differently and still read them.

use super::{
    dimension::Dimension,
    filter::Filter,
    form::{Form, ShapeDefinition},
    level::{Level, LevelMember},
    material::Material,
    placement::{Orientation, Placement},
};
use crate::foundation::{Error, Length, Unit, Vector, require};
use alloc::vec::Vec;
use fp_arena::{Asset, bytes::Reader};
use fp_math::Fp;

const VERSION: i64 = 1;

impl<const D: usize, S: Dimension<D>> Asset for Level<D, S> {
    const KIND: &'static str = S::ASSET_KIND;
    const IS_TRANSIENT: bool = true;

    fn to_bytes(&self) -> Vec<u8> {
        let mut out = Writer(Vec::new());
        out.words([VERSION, self.members().len() as i64]);
        for LevelMember { definition, options, .. } in self.members() {
            out.form(&definition.form);
            out.words([definition.radius.0, definition.mirrored.into()]);
            out.vector(definition.placement.position);
            out.words(definition.placement.rotation.components().iter().map(|it| it.0.into()));
            out.words([options.is_some().into()]);
            options.iter().for_each(|(material, user_data)| out.options(material, *user_data));
        }
        out.0
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self, fp_arena::Error> {
        Parser(Reader(bytes)).level().map_err(fp_arena::Error::invalid)
    }
}

struct Writer(Vec<u8>);

impl Writer {
    fn words(&mut self, words: impl IntoIterator<Item = i64>) {
        self.0.extend(words.into_iter().flat_map(i64::to_le_bytes));
    }

    fn vector<const D: usize>(&mut self, vector: Vector<D>) {
        self.words(vector.0.map(|it| it.0));
    }

    fn points<const D: usize>(&mut self, tag: i64, points: &[Vector<D>]) {
        self.words([tag, points.len() as i64]);
        points.iter().for_each(|&point| self.vector(point));
    }

    fn form<const D: usize>(&mut self, form: &Form<D>) {
        match form {
            Form::Convex(points) => self.points(0, points),
            Form::Ball => self.words([1]),
            Form::Capsule { half_height } => self.words([2, half_height.0]),
            Form::Cuboid { half_extents } => {
                self.words([3].into_iter().chain(half_extents.0.map(|it| it.0)))
            }
            Form::Segment(ends) => {
                self.words([4].into_iter().chain(ends.iter().flat_map(|end| end.0.map(|it| it.0))))
            }
            Form::Chain { points, closed } => self.points(5 + i64::from(*closed), points),
            Form::Cylinder { half_height, radius } => self.words([7, half_height.0, radius.0]),
            Form::Mesh { vertices, triangles } => {
                self.points(8, vertices);
                self.words([triangles.len() as i64]);
                self.words(triangles.iter().flatten().map(|&corner| corner.into()));
            }
            Form::HeightField { columns, cell, heights, .. } => {
                self.words([9, (*columns).into(), cell.0, heights.len() as i64]);
                self.words(heights.iter().map(|it| it.0));
            }
        }
    }

    fn options(&mut self, it: &Material, user_data: u64) {
        self.words([it.friction, it.restitution, it.rolling_resistance].map(Fp::raw));
        self.words([it.surface_velocity, it.one_way].into_iter().flatten().map(Fp::raw));
        self.words([it.filter.layers.into(), it.filter.mask.into(), it.filter.group.into()]);
        self.words([it.events.into(), it.hook.into(), user_data as i64]);
    }
}

struct Parser<'a>(Reader<'a>);

impl Parser<'_> {
    fn word(&mut self) -> Result<i64, Error> {
        self.0.i64().map_err(|_| Error::invalid("the shape asset is cut short"))
    }

    fn number<T: TryFrom<i64>>(&mut self) -> Result<T, Error> {
        T::try_from(self.word()?)
            .map_err(|_| Error::invalid("the shape asset has a number out of range"))
    }

    fn flag(&mut self) -> Result<bool, Error> {
        Ok(self.word()? != 0)
    }

    fn length(&mut self) -> Result<Length, Error> {
        self.word().map(Length)
    }

    fn array<T: Copy + Default, const N: usize>(
        &mut self,
        read: impl Fn(&mut Self) -> Result<T, Error>,
    ) -> Result<[T; N], Error> {
        let mut array = [T::default(); N];
        for item in &mut array {
            *item = read(self)?;
        }
        Ok(array)
    }

    /// It grows with what is read, so a false count cannot make it allocate.
    fn list<T>(&mut self, read: impl Fn(&mut Self) -> Result<T, Error>) -> Result<Vec<T>, Error> {
        (0..self.number::<u32>()?).map(|_| read(self)).collect()
    }

    fn vector<const D: usize>(&mut self) -> Result<Vector<D>, Error> {
        self.array(Self::length).map(Vector)
    }

    fn level<const D: usize, S: Dimension<D>>(mut self) -> Result<Level<D, S>, Error> {
        require(self.word()? == VERSION, "the shape asset is of a later version")?;
        let members = self.list(Self::member)?;
        require(self.0.is_empty(), "the shape asset has bytes after its end")?;
        Level::new(members)
    }

    fn member<const D: usize, S: Dimension<D>>(&mut self) -> Result<LevelMember<D, S>, Error> {
        let (form, radius, mirrored) = (self.form()?, self.length()?, self.flag()?);
        let position = self.vector()?;
        let count = S::Orientation::IDENTITY.components().len();
        let components: Vec<_> =
            (0..count).map(|_| self.number().map(Unit)).collect::<Result<_, _>>()?;
        let rotation = Orientation::from_components(&components)
            .ok_or_else(|| Error::invalid("the shape asset has a damaged rotation"))?;
        let options = if self.flag()? { Some(self.options()?) } else { None };
        LevelMember::bake(
            ShapeDefinition { form, radius, mirrored, placement: Placement { position, rotation } },
            options,
        )
    }

    fn form<const D: usize>(&mut self) -> Result<Form<D>, Error> {
        Ok(match self.word()? {
            0 => Form::Convex(self.list(Self::vector)?),
            1 => Form::Ball,
            2 => Form::Capsule { half_height: self.length()? },
            3 => Form::Cuboid { half_extents: self.vector()? },
            4 => Form::Segment(self.array(Self::vector)?),
            tag @ (5 | 6) => Form::Chain { points: self.list(Self::vector)?, closed: tag == 6 },
            7 => Form::Cylinder { half_height: self.length()?, radius: self.length()? },
            8 => Form::Mesh {
                vertices: self.list(Self::vector)?,
                triangles: self.list(|it| it.array(Self::number))?,
            },
            9 => Form::HeightField {
                columns: self.number()?,
                cell: self.length()?,
                heights: self.list(Self::length)?,
                editable: false,
            },
            _ => return Err(Error::invalid("the shape asset has an unknown kind of shape")),
        })
    }

    fn options(&mut self) -> Result<(Material, u64), Error> {
        let fp = |it: &mut Self| it.word().map(Fp::from_raw);
        let [friction, restitution, rolling_resistance] = self.array(fp)?;
        let mut material = Material {
            restitution,
            rolling_resistance,
            surface_velocity: self.array(fp)?,
            one_way: self.array(fp)?,
            filter: Filter::new(self.number()?, self.number()?).in_group(self.number()?),
            events: self.flag()?,
            hook: self.flag()?,
            ..Default::default()
        };
        material.set_friction(friction);
        material.check(Length::SPAN)?;
        Ok((material, self.word()? as u64))
    }
}
