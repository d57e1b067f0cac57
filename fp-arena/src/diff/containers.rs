//! Matching the elements of two containers.

use super::{CONTINUE, Differ, FieldValue, Walk, fields::Typed, pair_up};
use crate::{
    contents::{Contents, Elements},
    lists::Owners,
    region::Kind,
};
use alloc::{format, string::ToString};

fn present<T>(item: Option<T>) -> FieldValue {
    item.map_or(FieldValue::Absent, |_| FieldValue::Text("present".into()))
}

impl Differ {
    pub(super) fn region(&mut self, a: Option<&Contents<'_>>, b: Option<&Contents<'_>>) -> Walk {
        let (a, b) = match (a, b) {
            (Some(a), Some(b)) if a.kind == b.kind => (a, b),
            _ => {
                let [a, b] = [a, b].map(|region| {
                    region.map_or(FieldValue::Absent, |it| FieldValue::Text(it.kind.name().into()))
                });
                return self.compare(format_args!(""), a, b);
            }
        };
        if a.columns == b.columns {
            return CONTINUE;
        }
        let first = Columns::new(a.columns[0], b.columns[0]);
        match a.kind {
            Kind::Value => first.compare(self, 0, 0),
            Kind::List => self.lists(first),
            Kind::Pool => self.pools(first, Columns::new(a.columns[1], b.columns[1])),
            Kind::Map => self.maps(first, Columns::new(a.columns[1], b.columns[1])),
        }
    }

    fn numbers(&mut self, name: &str, a: impl ToString, b: impl ToString) -> Walk {
        let (a, b) = (FieldValue::Number(a.to_string()), FieldValue::Number(b.to_string()));
        self.compare(format_args!(".({name})"), a, b)
    }

    fn lists(&mut self, elements: Columns<'_>) -> Walk {
        self.numbers("length", elements.a.len(), elements.b.len())?;
        (0..elements.a.len().min(elements.b.len())).try_for_each(|index| {
            self.within(format_args!("[{index}]"), |differ| elements.compare(differ, index, index))
        })
    }

    /// Matches the elements of [`Lists`](crate::Lists) by owner and index, wherever they are stored.
    pub(super) fn owned_lists(
        &mut self,
        a: &Contents<'_>,
        b: &Contents<'_>,
        owners: &(Owners<'_>, Owners<'_>),
    ) -> Walk {
        let elements = Columns::new(a.columns[0], b.columns[0]);
        let [a, b] = [&owners.0, &owners.1].map(|owners| {
            owners.places.iter().enumerate().filter_map(|(at, place)| Some(((*place)?, at)))
        });
        pair_up(a, b, |element| element.0).into_iter().try_for_each(|((owner, index), a, b)| {
            self.within(format_args!("[{owner}][{index}]"), |differ| match (a, b) {
                (Some(a), Some(b)) => elements.compare(differ, a.1, b.1),
                _ => differ.compare(format_args!(""), present(a), present(b)),
            })
        })
    }

    fn pools(&mut self, records: Columns<'_>, slots: Columns<'_>) -> Walk {
        for index in 0..slots.a.len().max(slots.b.len()) {
            let (a, b) = (slots.a.slot(index), slots.b.slot(index));
            let [live_a, live_b] = [a, b].map(|slot| slot.filter(|slot| slot.0 & 1 == 1));
            self.within(format_args!("[{index}]"), |differ| match (a, b) {
                (Some(a), Some(b)) if live_a.is_some() == live_b.is_some() => {
                    if a != b {
                        differ.numbers("generation", a.0, b.0)?;
                        differ.numbers("next free", a.1, b.1)?;
                    }
                    records.compare(differ, index, index)
                }
                _ => differ.compare(format_args!(""), present(live_a), present(live_b)),
            })?;
        }
        self.numbers("slots", slots.a.len(), slots.b.len())?;
        self.numbers("first free", slots.a.extra, slots.b.extra)
    }

    fn maps(&mut self, values: Columns<'_>, keys: Columns<'_>) -> Walk {
        let label = |&(keys, index): &(Elements<'_>, usize)| {
            FieldValue::of(keys.schema, keys.at(index)).to_string()
        };
        let [a, b] = [keys.a, keys.b].map(|keys| (0..keys.len()).map(move |index| (keys, index)));
        let pairs = pair_up(a, b, label);
        let same_keys = pairs.iter().all(|(_, a, b)| a.is_some() && b.is_some());
        for (key, a, b) in &pairs {
            self.within(format_args!("[{key}]"), |differ| match (a, b) {
                (Some(a), Some(b)) => values.compare(differ, a.1, b.1),
                _ => differ.compare(format_args!(""), present(*a), present(*b)),
            })?;
        }
        // One missing key moves others, which would be noise.
        for (key, a, b) in pairs.iter().filter(|_| same_keys) {
            if let (Some((_, a)), Some((_, b))) = (a, b) {
                let [a, b] = [a, b].map(|position| FieldValue::Number(format!("{position}")));
                self.compare(format_args!("[{key}].(position)"), a, b)?;
            }
        }
        CONTINUE
    }
}

/// The same column of both states.
#[derive(Clone, Copy)]
struct Columns<'a> {
    a: Elements<'a>,
    b: Elements<'a>,
    same_schema: bool,
}

impl<'a> Columns<'a> {
    fn new(a: Elements<'a>, b: Elements<'a>) -> Self {
        Self { a, b, same_schema: a.schema == b.schema }
    }

    fn compare(self, differ: &mut Differ, in_a: usize, in_b: usize) -> Walk {
        let a = Typed { schema: self.a.schema, bytes: self.a.at(in_a) };
        let b = Typed { schema: self.b.schema, bytes: self.b.at(in_b) };
        differ.fields(Some(a), Some(b), self.same_schema)
    }
}
