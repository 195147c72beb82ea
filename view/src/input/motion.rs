//! How far the mouse has moved. The mouse of a virtual machine or a remote desktop reports where it
//! is, and winit passes that on as a movement, with nothing to tell the two apart. Such a mouse is
//! known by its reports, and followed by the pointer's place in the window.

use glam::DVec2;

/// No hand moves a mouse this far in one report. Positions run to 32,767 or 65,535 across a screen.
const LONGEST_MOVEMENT: f64 = 4096.0;
/// Pixels from the screen's corner within which a movement could equal a position by chance.
const CORNER: f64 = 100.0;
/// The share of the window along each edge in which the pointer keeps the view turning, since it
/// can go no further.
const EDGE: f64 = 0.03;
const EDGE_COUNTS_PER_SECOND: f64 = 1200.0;

#[derive(Default)]
pub(super) struct Motion {
    is_absolute: bool,
    /// The latest report, until the pointer has followed it.
    report: Option<DVec2>,
    /// The pointer's position, in pixels of the window.
    position: Option<DVec2>,
    counts: DVec2,
}

impl Motion {
    pub fn is_absolute(&self) -> bool {
        self.is_absolute
    }

    /// Forgets where the pointer was, so that a jump is not taken for a movement.
    pub fn restart(&mut self) {
        self.position = None;
        self.counts = DVec2::ZERO;
    }

    fn become_absolute(&mut self) {
        if !self.is_absolute {
            self.is_absolute = true;
            self.restart();
        }
    }

    pub fn take_report(&mut self, report: DVec2) {
        if report.min_element() < 0.0 {
            // No position is negative.
            self.is_absolute = false;
        } else if report.max_element() > LONGEST_MOVEMENT {
            self.become_absolute();
        }
        if !self.is_absolute {
            self.counts += report;
        }
        self.report = Some(report);
    }

    /// `corner` gives the window's place on the screen, which is slow to ask for.
    pub fn take_position(&mut self, position: DVec2, corner: impl FnOnce() -> Option<DVec2>) {
        // The remote desktops of X11 report pixels of the screen.
        if let Some(report) = self.report.take()
            && !self.is_absolute
            && report.min_element() > CORNER
            && corner().is_some_and(|corner| report.distance(corner + position) < 2.0)
        {
            self.become_absolute();
        }
        if let (Some(last), true) = (self.position.replace(position), self.is_absolute) {
            self.counts += position - last;
        }
    }

    /// The movement in a frame of `dt` seconds, in a window of `size` pixels.
    pub fn take_counts(&mut self, size: DVec2, dt: f64) -> DVec2 {
        let mut counts = std::mem::take(&mut self.counts);
        if let (Some(position), true) = (self.position, self.is_absolute) {
            let side = |share: f64| f64::from(share > 1.0 - EDGE) - f64::from(share < EDGE);
            counts += (position / size).map(side) * EDGE_COUNTS_PER_SECOND * dt;
        }
        counts
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::dvec2;

    const WINDOW: DVec2 = dvec2(800.0, 600.0);
    const WINDOW_CORNER: DVec2 = dvec2(40.0, 20.0);

    /// One frame of half a second, in which the mouse reports and the pointer follows.
    fn frame(motion: &mut Motion, report: DVec2, position: DVec2) -> DVec2 {
        motion.take_report(report);
        motion.take_position(position, || Some(WINDOW_CORNER));
        motion.take_counts(WINDOW, 0.5)
    }

    #[test]
    fn a_mouse_that_reports_positions_moves_as_far_as_its_pointer_in_any_units() {
        for units_per_pixel in [1.0, 32767.0 / 1920.0, 65535.0 / 1920.0] {
            let mut motion = Motion::default();
            let mut go_to = |x, y| {
                frame(&mut motion, (WINDOW_CORNER + dvec2(x, y)) * units_per_pixel, dvec2(x, y))
            };
            assert_eq!(go_to(400.0, 300.0), DVec2::ZERO);
            assert_eq!(go_to(390.0, 305.0), dvec2(-10.0, 5.0));
            assert_eq!(go_to(30.0, 30.0), dvec2(-360.0, -275.0));
            assert_eq!(go_to(799.0, 30.0), dvec2(769.0 + 600.0, 0.0));
            assert_eq!(motion.take_counts(WINDOW, 0.25), dvec2(300.0, 0.0));

            motion.restart();
            assert_eq!(motion.take_counts(WINDOW, 0.25), DVec2::ZERO);
            assert_eq!(frame(&mut motion, dvec2(-3.0, 1.0), dvec2(799.0, 30.0)), dvec2(-3.0, 1.0));
        }
    }

    #[test]
    fn a_fast_and_steady_sweep_of_an_ordinary_mouse_is_left_as_it_is() {
        let (mut motion, report) = (Motion::default(), dvec2(900.0, 400.0));
        for _ in 0..20 {
            assert_eq!(frame(&mut motion, report, WINDOW - 1.0), report);
        }
    }
}
