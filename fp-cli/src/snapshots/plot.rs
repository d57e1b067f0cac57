//! A study's cases as a picture.

use super::{Case, Method};
use anyhow::{Context, Result};
use plotters::{coord::Shift, prelude::*};

/// Okabe and Ito's, which stay apart for the colour-blind. In the order of [`Method::ALL`].
const COLOURS: [RGBColor; 6] = [
    RGBColor(0, 0, 0),
    RGBColor(0, 114, 178),
    RGBColor(86, 180, 233),
    RGBColor(0, 158, 115),
    RGBColor(213, 94, 0),
    RGBColor(204, 121, 167),
];
/// A logarithmic axis has no zero, so a tick that changed less is drawn here.
const MIN_PERCENT: f64 = 0.001;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

/// An SVG of the time of a save and a restore, by the fraction that changed, by block size and by
/// depth. Each panel holds the other two at the values nearest to 256 bytes and a depth of 8.
pub fn plot(cases: &[Case]) -> Result<String> {
    let nearest = |to: usize, of: fn(&Case) -> Option<usize>| {
        cases.iter().filter_map(of).min_by_key(|it| it.abs_diff(to))
    };
    let depth = nearest(8, |case| Some(case.depth)).context("there are no cases to plot")?;
    let block = nearest(256, |case| case.block_bytes);
    let sizes: Vec<_> = cases.iter().filter_map(|case| case.block_bytes).collect();
    let has_block = |case: &Case| case.block_bytes.is_none() || case.block_bytes == block;

    let mut svg = String::new();
    {
        let root = SVGBackend::with_string(&mut svg, (1200, 440)).into_drawing_area();
        root.fill(&WHITE)?;
        let (legend, panels) = root.split_vertically(36);
        draw_legend(&legend)?;
        let panels = panels.split_evenly((1, 3));
        draw_panel(&panels[0], "changed in a tick, %", cases, &|case| {
            let is_shown = case.class.is_some() && case.depth == depth && has_block(case);
            Vec::from_iter(is_shown.then_some(MIN_PERCENT.max(100.0 * case.changed)))
        })?;
        draw_panel(&panels[1], "block, bytes", cases, &|case| match case.block_bytes {
            _ if case.class.is_some() || case.depth != depth => Vec::new(),
            Some(size) => vec![size as f64],
            // A level line.
            None => sizes
                .iter()
                .min()
                .into_iter()
                .chain(sizes.iter().max())
                .map(|&it| it as f64)
                .collect(),
        })?;
        draw_panel(&panels[2], "ring depth", cases, &|case| {
            Vec::from_iter((case.class.is_none() && has_block(case)).then_some(case.depth as f64))
        })?;
        root.present()?;
    }
    Ok(svg)
}

fn draw_legend(area: &Area<'_>) -> Result<()> {
    let font = |colour| ("sans-serif", 18).into_font().color(colour);
    area.draw_text(
        "Save + restore: median (thick), 99th percentile (thin)",
        &font(&BLACK),
        (20, 12),
    )?;
    for ((method, colour), place) in Method::ALL.iter().zip(&COLOURS).zip(0..) {
        area.draw_text(&method.to_string(), &font(colour), (560 + 100 * place, 12))?;
    }
    Ok(())
}

/// `places` says where along the axis a case is drawn, if at all.
fn draw_panel(
    area: &Area<'_>,
    axis: &str,
    cases: &[Case],
    places: &dyn Fn(&Case) -> Vec<f64>,
) -> Result<()> {
    let micros = |ns: u64| ns.max(1) as f64 / 1e3;
    let points: Vec<_> =
        cases.iter().flat_map(|case| places(case).into_iter().map(move |x| (x, case))).collect();
    if points.is_empty() {
        return Ok(());
    }
    let decades = |values: &mut dyn Iterator<Item = f64>| {
        let (low, high) =
            values.fold((f64::MAX, 0.0), |(low, high), it| (it.min(low), it.max(high)));
        (10_f64.powf(low.log10().floor())..10_f64.powf(high.log10().floor() + 1.0)).log_scale()
    };
    let mut times = cases.iter().flat_map(|it| [it.total_ns.median, it.total_ns.p99].map(micros));
    let mut chart = (ChartBuilder::on(area).margin(14).x_label_area_size(40).y_label_area_size(60))
        .build_cartesian_2d(decades(&mut points.iter().map(|it| it.0)), decades(&mut times))?;
    let label = |value: &f64| (*value as f32).to_string();
    (chart.configure_mesh().max_light_lines(0).x_desc(axis).y_desc("µs"))
        .label_style(("sans-serif", 15))
        .x_label_formatter(&label)
        .y_label_formatter(&label)
        .draw()?;
    for (method, colour) in Method::ALL.into_iter().zip(COLOURS) {
        let own = points.iter().filter(|(_, case)| case.method == method);
        let medians = own.clone().map(|(x, case)| (*x, micros(case.total_ns.median)));
        let tails = own.map(|(x, case)| (*x, micros(case.total_ns.p99)));
        chart
            .draw_series(LineSeries::new(medians, colour.filled().stroke_width(3)).point_size(4))?;
        chart.draw_series(LineSeries::new(tails, colour).point_size(2))?;
    }
    Ok(())
}
