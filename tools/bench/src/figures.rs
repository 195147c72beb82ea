//! Reading reports, and printing what was measured.

use ringer_game::{Context, Error, Result};
use ringer_rules::TICK_RATE;
use serde_json::Value;

/// Memory is flat if its highest reading in the last quarter of a run is at most this many times
/// the highest in the second. The first quarter is left for caches to fill.
const FLAT: f64 = 1.02;

pub fn parse(text: &str) -> Result<Value> {
    serde_json::from_str(text).context(|| format!("this is no report: {text:?}"))
}

/// The number at `path`, such as `/pace/p99_ms`.
pub fn number(report: &Value, path: &str) -> Result<f64> {
    let found = report.pointer(path).and_then(Value::as_f64);
    found.ok_or_else(|| Error::new(format!("the report has no {path}: {report}")))
}

pub fn kills_per_minute(report: &Value) -> Result<f64> {
    let players = report["players"].as_array().into_iter().flatten();
    let kills: f64 = players.map(|player| number(player, "/kills")).sum::<Result<_>>()?;
    Ok(kills * 60.0 * f64::from(TICK_RATE) / number(report, "/ticks")?)
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    ringer_lab::statistics::median(&Vec::from_iter(values)).unwrap_or(f64::NAN)
}

pub fn show(measure: &str, result: String) {
    println!("  {measure:<30} {result}");
}

pub fn judge(measure: &str, result: String, target: &str, is_met: bool) {
    show(measure, format!("{result}  [{target}: {}]", if is_met { "met" } else { "MISSED" }));
}

/// `readings` are megabytes, evenly spaced.
pub fn judge_flatness(kind: &str, readings: &[f64]) {
    let quarters = readings.chunks(readings.len().div_ceil(4).max(1));
    let highest = quarters.clone().map(|part| part.iter().copied().fold(0.0, f64::max));
    let usual = quarters.map(|part| median(part.iter().copied()));
    for (measure, sizes) in [("median", Vec::from_iter(usual)), ("most", Vec::from_iter(highest))] {
        let is_flat = matches!(sizes[..], [_, second, _, last] if last <= second * FLAT);
        judge(&format!("{measure} {kind}, by quarter"), format!("{sizes:.1?} MB"), "flat", is_flat);
    }
}
