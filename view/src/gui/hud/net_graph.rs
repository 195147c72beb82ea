//! The state of the link over the last few seconds.

use crate::gui::theme::{ACCENT, DANGER, INK, MUTED, SMOKE};
use egui::{Align2, FontId, Painter, Pos2, Rect, vec2};
use ringer_net::link::Path;
use ringer_online::client::Statistics;
use std::collections::VecDeque;
use std::time::Duration;

/// Seconds that one bar stands for, and how many bars there are.
const INTERVAL: f32 = 0.1;
const BARS: usize = 60;

#[derive(Default)]
pub(super) struct NetGraph {
    pub is_shown: bool,
    /// Samples of the link's totals, each with the seconds since the sample before.
    samples: VecDeque<(Statistics, f32)>,
    since_sample: f32,
    drawing_delay: Duration,
}

impl NetGraph {
    pub fn update(&mut self, statistics: Statistics, drawing_delay: Duration, dt: f32) {
        self.drawing_delay = drawing_delay;
        self.since_sample += dt;
        if self.since_sample >= INTERVAL {
            self.samples.push_back((statistics, std::mem::take(&mut self.since_sample)));
            self.samples.drain(..self.samples.len().saturating_sub(BARS + 1));
        }
    }

    pub fn show(&self, painter: &Painter, corner: Pos2) {
        let (true, Some((first, _)), Some((last, _))) =
            (self.is_shown, self.samples.front(), self.samples.back())
        else {
            return;
        };
        let seconds =
            self.samples.iter().skip(1).map(|(_, seconds)| seconds).sum::<f32>().max(INTERVAL);
        let growth =
            |total: fn(&Statistics) -> u64| total(last).saturating_sub(total(first)) as f32;
        let lost = growth(|s| s.traffic.datagrams_lost);
        let rows = [
            (
                "Path",
                if last.traffic.path == Path::Relayed { "Relayed" } else { "Direct" }.to_owned(),
            ),
            ("Round trip", format!("{} ms", last.traffic.delay().as_millis())),
            ("Drawing delay", format!("{} ms", self.drawing_delay.as_millis())),
            (
                "Loss",
                format!(
                    "{:.1} %",
                    100.0 * lost / (lost + growth(|s| s.traffic.datagrams_received)).max(1.0)
                ),
            ),
            (
                "In / out",
                format!(
                    "{:.1} / {:.1} kB/s",
                    growth(|s| s.traffic.bytes_received) / seconds / 1e3,
                    growth(|s| s.traffic.bytes_sent) / seconds / 1e3
                ),
            ),
            ("Corrections", format!("{} of {}", last.corrections, last.snapshots)),
        ];
        let frame = Rect::from_min_size(corner, vec2(BARS as f32 * 4.0 + 20.0, 178.0));
        painter.rect_filled(frame, 3, SMOKE);
        for (line, (label, value)) in (0_u8..).zip(rows) {
            let down = 8.0 + 18.0 * f32::from(line);
            painter.text(
                frame.left_top() + vec2(10.0, down),
                Align2::LEFT_TOP,
                label,
                FontId::proportional(13.0),
                MUTED,
            );
            painter.text(
                frame.right_top() + vec2(-10.0, down),
                Align2::RIGHT_TOP,
                value,
                FontId::proportional(13.0),
                INK,
            );
        }

        // A bar's height is the bytes that arrived; red marks a loss, and orange a correction.
        let pairs = || self.samples.iter().zip(self.samples.iter().skip(1));
        let rate = |before: &Statistics, (after, seconds): &(Statistics, f32)| {
            after.traffic.bytes_received.saturating_sub(before.traffic.bytes_received) as f32
                / seconds
        };
        let tallest = pairs().map(|((before, _), after)| rate(before, after)).fold(1.0, f32::max);
        for (bar, ((before, _), sample)) in (0_u8..).zip(pairs()) {
            let after = &sample.0;
            let lossy = if after.traffic.datagrams_lost > before.traffic.datagrams_lost {
                DANGER
            } else {
                MUTED
            };
            let foot = frame.left_bottom() + vec2(10.0 + 4.0 * f32::from(bar), -10.0);
            let rect = Rect::from_two_pos(
                foot,
                foot + vec2(3.0, -1.0 - 44.0 * rate(before, sample) / tallest),
            );
            painter.rect_filled(
                rect,
                0,
                if after.corrections > before.corrections { ACCENT } else { lossy },
            );
        }
    }
}
