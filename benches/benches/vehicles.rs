//! A step with 16 vehicles, against one with 16 cars whose wheels are bodies on joints, in the thread's CPU time.

use benches::clock::{show, thread_seconds};
use fp_physics3d::{
    Body, BodyId, Controls, Error, Fp, Joint, Mass, Shape, Vec3, Vehicle, World, fp, vec3,
};

const TICKS: u32 = 300;
const ROUNDS: u32 = 20;
const HUB: Vec3 = vec3!(1.3, -0.4, 0.9);
const RADIUS: Fp = fp!(0.4);
const SPEED: Fp = fp!(15);

type Fitter = fn(&mut World, BodyId) -> Result<(), Error>;

fn cast_wheels(world: &mut World, car: BodyId, are_round: bool) -> Result<(), Error> {
    world.add_vehicle(car, Vehicle::car(HUB, RADIUS).top_speed(SPEED).round_wheels(are_round))?;
    world.drive(car, Controls::default().throttle(Fp::ONE))
}

fn jointed_wheels(world: &mut World, car: BodyId) -> Result<(), Error> {
    for mirror in [vec3!(1, 1, 1), vec3!(1, 1, -1), vec3!(-1, 1, 1), vec3!(-1, 1, -1)] {
        let hub = world.body(car)?.position() + HUB * mirror;
        let wheel = Body::dynamic().at(hub).shape(Shape::ball(RADIUS).friction(fp!(1.6)));
        let wheel = world.add_body(wheel.mass(Mass::from_kg(fp!(30))))?;
        let axle = Joint::wheel(car, wheel, hub, Vec3::Y).spring(fp!(5), fp!(1.8));
        world.add_joint(axle.limits(fp!(-0.2), fp!(0.2)).motor(-SPEED / RADIUS, fp!(700)))?;
    }
    Ok(())
}

/// The mean step of the best round, and how far the cars went on average.
fn measure(ground: &Shape, fit: Fitter) -> Result<(f64, Fp), Error> {
    let (mut world, mut cars) = (World::default(), Vec::new());
    world.add_body(Body::fixed().shape(ground.clone()))?;
    for lane in 0..16 {
        let chassis = Body::dynamic()
            .at(vec3!(10, 1.2, 10) + Vec3::Z * 5 * lane)
            .shape(Shape::cuboid(vec3!(1.8, 0.2, 0.7)));
        cars.push(world.add_body(chassis.mass(Mass::from_kg(fp!(1200))))?);
        fit(&mut world, cars[lane as usize])?;
    }
    let (start, mut best) = (world.snapshot(), f64::MAX);
    for _ in 0..ROUNDS {
        world.restore(&start)?;
        best = best.min(thread_seconds(|| (0..TICKS).for_each(|_| _ = world.step())));
    }
    let distances = cars.iter().map(|&car| Ok(world.body(car)?.position().x - fp!(10)));
    Ok((best / f64::from(TICKS), distances.sum::<Result<Fp, Error>>()? / 16))
}

fn main() -> Result<(), Error> {
    let bump =
        |node: i32| (Fp::from_int(node % 51) / 3).sin() * (Fp::from_int(node / 51) / 4).cos() / 4;
    let grounds = [
        ("A box", Shape::cuboid(vec3!(100, 1, 100)).at(Vec3::NEG_Y)),
        ("A height field", Shape::height_field(51, fp!(2), (0..51 * 51).map(bump))),
    ];
    let fitters: [Fitter; 3] = [
        jointed_wheels,
        |world, car| cast_wheels(world, car, false),
        |world, car| cast_wheels(world, car, true),
    ];
    println!("| Ground | Wheel joints | Rays | Round wheels |\n|---|---|---|---|");
    for (name, ground) in grounds {
        let results =
            fitters.iter().map(|&fit| measure(&ground, fit)).collect::<Result<Vec<_>, _>>()?;
        let cells = results.iter().map(|&(time, way)| {
            format!("{}, {:.2}× ({} m)", show(time), time / results[0].0, way.to_int())
        });
        println!("| {name} | {} |", cells.collect::<Vec<_>>().join(" | "));
    }
    Ok(())
}
