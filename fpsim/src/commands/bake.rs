//! `fpsim bake`: a navmesh file from a level or a grid.

use crate::{
    Options, Outcome, files,
    nav::{
        Source,
        axes::{self, Up},
        svg,
    },
    output,
};
use anyhow::{Context, Result, ensure};
use fp_math::{Fp, fp};
use fp_nav::{BakeSettings, NavMesh, Polygons, Soup};
use fp_scenes::obj::Obj;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub(crate) struct Arguments {
    /// An .obj level, a .map grid, or a .mesh
    input: PathBuf,
    /// The baked file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The distance to keep from walls [default: 0.5 for a level, otherwise 0]
    #[arg(long, value_name = "R")]
    radius: Option<Fp>,
    /// The headroom that an agent needs in a level [default: 2]
    #[arg(long, value_name = "H")]
    height: Option<Fp>,
    /// The highest step in a level [default: 0.45 × the height]
    #[arg(long, value_name = "H")]
    step: Option<Fp>,
    /// The steepest slope in a level [default: 45]
    #[arg(long, value_name = "DEGREES")]
    slope: Option<Fp>,
    /// The size of the cells that a level is sampled in [default: a third of the radius, at least
    /// 1/16 of the height]
    #[arg(long, value_name = "SIZE")]
    cell_size: Option<Fp>,
    /// The axis that points up in an .obj file. With z, its (x, y, z) becomes (x, z, -y) [default: y]
    #[arg(long, value_name = "AXIS", ignore_case = true)]
    up: Option<Up>,
    /// Multiply an .obj file's coordinates by this. Other lengths are in the new units [default: 1]
    #[arg(long, value_name = "FACTOR")]
    scale: Option<f64>,
    /// The .obj file is a finished navmesh: only mend and merge it
    #[arg(long)]
    ready: bool,
    /// Also draw the mesh
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

pub(crate) fn run(arguments: Arguments, options: &Options) -> Result<Outcome> {
    arguments.check_outputs()?;
    let source = Source::read(&arguments.input)?;
    let mesh = arguments
        .bake(source)
        .with_context(|| format!("cannot bake {}", arguments.input.display()))?;
    if let Some(path) = &arguments.svg {
        files::write(path, svg::draw(&mesh, &[]).as_bytes())?;
    }
    files::write(&arguments.out, &mesh.to_bytes())?;
    let (polygons, hash) = (mesh.polygon_count(), output::hex(mesh.hash()));
    if options.json {
        output::json(&serde_json::json!({ "polygons": polygons, "hash": hash }))?;
    } else {
        output::table([["polygons".into(), polygons.to_string()], ["hash".into(), hash]])?;
    }
    Ok(Outcome::Success)
}

impl Arguments {
    /// Only a baked mesh may be written over itself.
    fn check_outputs(&self) -> Result<()> {
        if let Some(svg) = &self.svg {
            files::check_writable(svg)?;
            files::check_distinct(svg, &self.input)?;
            files::check_distinct(svg, &self.out)?;
        }
        files::check_writable(&self.out)?;
        match files::check_distinct(&self.out, &self.input) {
            Err(_) if NavMesh::from_bytes(&files::read(&self.input)?).is_ok() => Ok(()),
            checked => checked,
        }
    }

    fn prepare(&self, obj: &mut Obj) -> Result<()> {
        let name = self.input.display();
        for (line, word) in &obj.unknown_statements {
            output::log(format_args!(
                "note: {name}: line {line}: {word:?} is an unknown statement, and is skipped"
            ));
        }
        if self.up.is_none() && axes::looks_z_up(obj) {
            output::log(format_args!(
                "warning: {name} looks as if z were up: if so, pass --up z; if not, --up y"
            ));
        }
        axes::convert(obj, self.up.unwrap_or(Up::Y), self.scale.unwrap_or(1.0))
    }

    fn bake(&self, mut source: Source) -> Result<NavMesh> {
        let is_obj = matches!(source, Source::Level(_));
        ensure!(is_obj || !self.ready, "--ready applies only to an .obj file");
        ensure!(
            is_obj && !self.ready
                || self.height.or(self.step).or(self.slope).or(self.cell_size).is_none(),
            "--height, --step, --slope and --cell-size apply only to an .obj level"
        );
        ensure!(
            is_obj || self.up.is_none() && self.scale.is_none(),
            "--up and --scale apply only to an .obj file"
        );
        if let Source::Level(obj) = &mut source {
            self.prepare(obj)?;
        }
        let radius = self.radius.unwrap_or(Fp::ZERO);
        Ok(match source {
            Source::Level(obj) if self.ready => import(&obj).agent_radius(radius).bake()?,
            Source::Level(obj) => {
                Soup::new().add(&obj.vertices, &obj.triangles)?.bake(&self.settings()?)?
            }
            Source::Grid(grid) => grid.bake(radius)?,
            Source::Mesh(mesh) => {
                let own = mesh.agent_radius();
                ensure!(
                    self.radius.is_none_or(|it| it == own),
                    "a finished mesh keeps its radius, {own}"
                );
                *mesh
            }
        })
    }

    fn settings(&self) -> Result<BakeSettings> {
        let (height, slope) = (self.height.unwrap_or(fp!(2)), self.slope.unwrap_or(fp!(45)));
        ensure!(
            (fp!(0)..=fp!(85)).contains(&slope),
            "--slope is {slope}, but must be from 0 to 85 degrees"
        );
        let settings = BakeSettings::new()
            .radius(self.radius.unwrap_or(fp!(0.5)))
            .height(height)
            .step(self.step.unwrap_or(height.mul_div(fp!(9), fp!(20))))
            .slope(slope.to_radians());
        Ok(self.cell_size.map_or(settings, |size| settings.cell_size(size)))
    }
}

fn import(obj: &Obj) -> Polygons {
    let mut polygons = Polygons::new();
    for triangle in &obj.triangles {
        polygons.add(triangle.map(|index| obj.vertices[index as usize]));
    }
    polygons
}
