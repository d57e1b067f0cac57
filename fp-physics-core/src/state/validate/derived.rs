//! The checks of all that follows from bodies and shapes.

use super::first_visit;
use crate::{
    foundation::{Error, Length, NONE, SoftFloat, require},
    geometry::{ContactRows, Dimension},
    state::{
        body::BodyKind,
        mass::compute_mass_properties,
        pair::Pair,
        proxy::proxy_layer,
        regions::{ContactOf, Physics},
        scale::FAR,
        shape::Mark,
        store::{Store, share},
    },
};
use alloc::{vec, vec::Vec};

pub(super) fn check_derived<const D: usize, S: Dimension<D>>(
    physics: &Physics<D, S>,
    store: &Store<'_, D, S>,
) -> Result<(), Error> {
    for (_, body) in store.bodies.iter() {
        // What joints raised is taken as it stands, since a full arena can leave it out of date.
        let raised = store.mass_properties(body).raised_gyration;
        let is_radius = |it: &SoftFloat| it.is_valid() && *it <= (Length::SPAN * 4).to_soft_float();
        require(raised.iter().all(is_radius), "a body's inertia is out of range")?;
        let shapes = store.shapes_of(body).map(|it| store.parts_and_density(it));
        let properties = compute_mass_properties(
            body.kind,
            store.body_settings(body),
            shapes,
            |_| raised,
            store.scale,
        )?;
        require(
            *store.mass_properties(body) == properties,
            "a body's mass does not follow from its shapes",
        )?;
        let is_held = properties.clamped_spin(body.spin.map(|it| it.0.into())) == body.spin;
        require(is_held, "a body's angular velocity is out of range")?;
    }
    check_proxies(physics, store)?;
    let islands = check_sleep(physics, store)?;
    check_pairs(physics, store, &islands)
}

fn check_proxies<const D: usize, S: Dimension<D>>(
    physics: &Physics<D, S>,
    store: &Store<'_, D, S>,
) -> Result<(), Error> {
    let (proxies, tree) = (store.view.get(physics.proxies), physics.tree(store.view));
    let layer = |shape: u32| {
        let body = store.shapes.id_at(shape).map(|_| store.owner(shape));
        body.filter(|body| body.enabled).map(|body| proxy_layer(body.kind))
    };
    let count = store.shapes.slots().len();
    let is_valid = proxies.len() == count
        && tree.places.len() == count
        && tree.is_valid(layer)
        && (0..count as u32).all(|shape| tree.contains(shape) == layer(shape).is_some())
        && proxies
            .iter()
            .all(|proxy| (0..=FAR).contains(&proxy.room) && proxy.mark != Mark::Drifted);
    require(is_valid, "the broad phase does not match the shapes")?;

    let (mut seen, mut next) = (vec![false; count], store.view.get(physics.counters).first_marked);
    while next != NONE && first_visit(&mut seen, next) {
        next = proxies[next as usize].next_marked;
    }
    let are_chained =
        proxies.iter().zip(seen).all(|(proxy, seen)| seen == (proxy.mark != Mark::Clean));
    require(next == NONE && are_chained, "the chain of changed shapes is broken")
}

/// Returns, for each sleeping body, the first of its island.
fn check_sleep<const D: usize, S: Dimension<D>>(
    physics: &Physics<D, S>,
    store: &Store<'_, D, S>,
) -> Result<Vec<u32>, Error> {
    let (bodies, awake) = (store.bodies.slots(), store.view.get(physics.awake));
    let count = store.view.get(physics.counters).awake;
    let has_slot = |(&body, slot): (&u32, u32)| {
        store.bodies.id_at(body).is_some() && store.body(body).slot == slot
    };
    let is_listed = awake.len() == bodies.len()
        && store.bodies.iter().filter(|(_, body)| body.is_awake()).count() == count as usize
        && awake.iter().zip(0..count).all(has_slot);
    require(is_listed, "the list of awake bodies is broken")?;

    let mut islands = vec![NONE; bodies.len()];
    for (id, body) in store.bodies.iter() {
        let states = u8::from(body.is_awake()) + u8::from(body.is_asleep());
        let is_valid = states == u8::from(body.is_simulated())
            && (body.is_asleep() || body.first_dormant == NONE);
        require(is_valid, "a body is neither awake nor asleep")?;
        let is_alone = [NONE, id.index()].contains(&body.next_asleep) && body.first_dormant == NONE;
        let is_consistent = is_alone && (body.is_still() || body.rest_ticks == 0);
        require(
            body.kind != BodyKind::Kinematic || is_consistent,
            "a kinematic body's rest is broken",
        )?;
        if body.is_asleep() && islands[id.index() as usize] == NONE {
            let mut next = id.index();
            while store.bodies.id_at(next).is_some() && islands[next as usize] == NONE {
                islands[next as usize] = id.index();
                next = store.body(next).next_asleep;
            }
            require(next == id.index(), "a sleeping island is broken")?;
        }
    }
    Ok(islands)
}

fn check_pairs<const D: usize, S: Dimension<D>>(
    physics: &Physics<D, S>,
    store: &Store<'_, D, S>,
    islands: &[u32],
) -> Result<(), Error> {
    let view = store.view;
    let (contacts, active, counters) =
        (view.get(physics.contacts), view.get(physics.active), view.get(physics.counters));
    let (proxies, tree) = (view.get(physics.proxies), physics.tree(view));
    let mark = |pair: &Pair| {
        let [a, b] = pair.shapes.map(|shape| proxies.get(shape as usize).map(|proxy| proxy.mark));
        Some(a?.max(b?))
    };
    // A pair that is to be reset is dropped before anything looks at its shapes.
    let is_pair = |pair: &Pair| match (mark(pair), pair.shapes) {
        (None, _) => false,
        (Some(Mark::Reset), _) => true,
        (Some(_), [a, b]) => {
            (tree.contains(a) && tree.contains(b) && (-1..=FAR).contains(&pair.slack))
                && store.shape(a).body != store.shape(b).body
                && pair.part() < store.parts(store.shape(a)).count()
                && store.parts(store.shape(b)).convex().is_some()
        }
    };
    require(view.get(physics.near).iter().all(is_pair), "a pair names a shape that is not there")?;

    // `island` is that of a dormant contact, and `NONE` for an active one.
    let is_contact = |contact: &ContactOf<D, S>, island: u32| {
        let (pair @ Pair { shapes: [a, b], .. }, rows) = (&contact.pair, &contact.rows);
        if !is_pair(pair) || !rows.is_valid() || mark(pair) == Some(Mark::Reset) {
            return is_pair(pair) && rows.is_valid() && island == NONE;
        }
        let is_with_island = |&shape: &u32| {
            match store.owner(shape).kind {
                BodyKind::Dynamic => islands[store.shape(shape).body as usize] == island,
                // Otherwise it would not wake its riders when it starts to move.
                BodyKind::Kinematic => {
                    island == NONE || store.scale.has_rested(store.owner(shape).rest_ticks)
                }
                BodyKind::Static => true,
            }
        };
        pair.shapes.iter().all(is_with_island)
            && (island == NONE || tree.aabb(*a).overlaps(tree.aabb(*b)))
            && [a, b].iter().any(|&&shape| store.owner(shape).kind == BodyKind::Dynamic)
            && (mark(pair) == Some(Mark::Moved)
                || rows.share() == share(store, store.owner(*a), store.owner(*b)))
    };
    let mut seen = vec![false; contacts.len()];
    let is_active =
        |&index: &u32| first_visit(&mut seen, index) && is_contact(&contacts[index as usize], NONE);
    let listed = active
        .get(..counters.active as usize)
        .filter(|_| active.len() == contacts.len() && counters.sorted <= counters.active);
    require(
        listed.is_some_and(|it| it.iter().all(is_active)),
        "a contact does not match its bodies",
    )?;

    let mut is_chain = |mut next: u32, is_link: &dyn Fn(&ContactOf<D, S>) -> bool| {
        while next != NONE && first_visit(&mut seen, next) && is_link(&contacts[next as usize]) {
            next = contacts[next as usize].next;
        }
        next == NONE
    };
    let are_chained =
        is_chain(counters.first_free_contact, &|it| it.pair == Pair::FREE && it.flags == 0)
            && store.bodies.iter().all(|(id, body)| {
                is_chain(body.first_dormant, &|it| is_contact(it, islands[id.index() as usize]))
            });
    require(are_chained && !seen.contains(&false), "a chain of contacts is broken")
}
