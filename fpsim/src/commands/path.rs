//! `fpsim path`: shortest paths on a mesh or a grid.

use crate::{
    Options, Outcome, files,
    nav::{
        Source,
        queries::{Coordinates, Scenario, parse_scenarios},
        svg,
    },
    output,
};
use anyhow::{Context, Result, bail};
use fp_math::{Fp, Vec2, Vec3, fp};
use fp_nav::{NavMesh, Point};
use std::path::PathBuf;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A .mesh file, a .map grid, or a baked navmesh
    mesh: PathBuf,
    /// The start. With three numbers, y is up; two stand for x and z
    #[arg(long, value_name = "X,Y[,Z]", allow_hyphen_values = true)]
    #[arg(requires = "to", required_unless_present = "scen")]
    from: Option<Coordinates>,
    /// The goal
    #[arg(long, value_name = "X,Y[,Z]", allow_hyphen_values = true, requires = "from")]
    to: Option<Coordinates>,
    /// Answer every query of a .scen file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to"])]
    scen: Option<PathBuf>,
    /// Fail unless each length is the .scen file's, within 0.002 + 0.00001 × length. If all of the
    /// file's lengths are of walks in 8 directions, as Moving AI's are, a shorter path passes too
    #[arg(long, conflicts_with = "from")]
    check: bool,
    /// With --check, fail for a shorter path in any case
    #[arg(long, requires = "check")]
    exact: bool,
    /// Also draw the mesh and the paths
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

#[derive(serde::Serialize)]
struct Answer {
    length: Fp,
    points: Vec<Vec<Fp>>,
    complete: bool,
}

pub(crate) fn run(arguments: Arguments, options: &Options) -> Result<Outcome> {
    let name = arguments.mesh.display();
    let mesh = match Source::read(&arguments.mesh)? {
        Source::Mesh(mesh) => *mesh,
        Source::Grid(grid) => grid.bake(Fp::ZERO).with_context(|| name.to_string())?,
        Source::Level(_) => {
            bail!("{name} is a level: make a navmesh of it with `fpsim bake` first")
        }
    };
    let scenarios = arguments.scen.as_deref().map(|it| files::parse(it, parse_scenarios));
    let scenarios = scenarios.transpose()?.unwrap_or_default();
    let answers = match arguments.from.as_ref().zip(arguments.to.as_ref()) {
        Some((from, to)) => vec![answer_one(&mesh, &from.0, &to.0)?],
        None => {
            let all = output::progress("paths", scenarios.len() as u64).wrap_iter(scenarios.iter());
            all.map(|it| answer(&mesh, it.from, it.to, Vec2::to_array)).collect::<Result<_>>()?
        }
    };
    if let Some(path) = &arguments.svg {
        let plan = |point: &Vec<Fp>| Vec2::new(point[0], point[point.len() - 1]);
        let paths: Vec<_> = answers.iter().map(|it| it.points.iter().map(plan).collect()).collect();
        for input in arguments.scen.iter().chain([&arguments.mesh]) {
            files::check_distinct(path, input)?;
        }
        files::write(path, svg::draw(&mesh, &paths).as_bytes())?;
    }
    if options.json {
        answers.iter().try_for_each(output::json)?;
    } else {
        print_table(&answers)?;
    }
    Ok(if arguments.check {
        check(&scenarios, &answers, arguments.exact)
    } else {
        Outcome::Success
    })
}

fn answer_one(mesh: &NavMesh, from: &[Fp], to: &[Fp]) -> Result<Answer> {
    match (from, to) {
        (&[x, y], &[to_x, to_y]) => {
            answer(mesh, Vec2::new(x, y), Vec2::new(to_x, to_y), Vec2::to_array)
        }
        (&[x, y, z], &[to_x, to_y, to_z]) => {
            answer(mesh, Vec3::new(x, y, z), Vec3::new(to_x, to_y, to_z), Vec3::to_array)
        }
        _ => bail!("--from and --to must both be X,Y or both be X,Y,Z"),
    }
}

fn answer<P: Point, const N: usize>(
    mesh: &NavMesh,
    from: P,
    to: P,
    coordinates: fn(P) -> [Fp; N],
) -> Result<Answer> {
    let path = mesh.query().path(from, to).context("the mesh has no surface")?;
    let points = path.points().iter().map(|&point| coordinates(point).to_vec()).collect();
    Ok(Answer { length: path.length(), points, complete: path.is_complete() })
}

fn print_table(answers: &[Answer]) -> Result<()> {
    let point = |it: &Vec<Fp>| it.iter().map(Fp::to_string).collect::<Vec<_>>().join(",");
    let row = |Answer { length, points, complete }: &Answer| {
        let points = match answers {
            [_] => points.iter().map(point).collect::<Vec<_>>().join(" → "),
            _ => points.len().to_string(),
        };
        [length.to_string(), if *complete { "yes" } else { "no" }.into(), points]
    };
    output::table(
        [["length", "complete", "points"].map(String::from)]
            .into_iter()
            .chain(answers.iter().map(row)),
    )
}

fn check(scenarios: &[Scenario], answers: &[Answer], is_exact: bool) -> Outcome {
    let is_bound = !is_exact && !scenarios.is_empty() && scenarios.iter().all(Scenario::is_octile);
    if is_bound {
        output::log("note: the lengths are for 8 directions, so they are checked as upper bounds");
    }
    let is_wrong = |(wanted, found): &(&Scenario, &Answer)| {
        let excess = found.length - wanted.length;
        let excess = if is_bound { excess - wanted.precision / 2 } else { excess.abs() };
        !found.complete || excess > fp!(0.002) + wanted.length / fp!(100000)
    };
    let mut wrong = scenarios.iter().zip(answers).filter(is_wrong);
    wrong.next().map_or(Outcome::Success, |(Scenario { line, length, .. }, found)| {
        let (count, total, found) = (wrong.count() + 1, answers.len(), found.length);
        Outcome::CheckFailed(format!("{count} of {total} paths differ; the first, on line {line}, is {found} long, not {length}"))
    })
}
