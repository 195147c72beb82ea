//! Finds room for labels that would lie on top of each other.

use egui::{Rect, vec2};

/// The heights of its own by which a label may be lifted. Any higher, it would seem to be another's.
const MOST_ROWS: f32 = 2.5;
/// Points that are kept free on each side of a label.
const SIDE_GAP: f32 = 3.0;

/// The parts of the screen that have been written on.
#[derive(Default)]
pub(super) struct LabelLayout(Vec<Rect>);

impl LabelLayout {
    pub fn occupy(&mut self, rect: Rect) {
        self.0.push(rect);
    }

    /// Takes the lowest free place at or above `wanted`; none if there is none nearby.
    pub fn fit(&mut self, wanted: Rect) -> Option<Rect> {
        let mut place = wanted;
        // Labels that only touch are not in each other's way.
        let reach = |place: Rect| place.expand2(vec2(SIDE_GAP, -0.1));
        while let Some(other) = self.0.iter().find(|other| other.intersects(reach(place))) {
            place = place.translate(vec2(0.0, other.top() - place.bottom()));
            if wanted.top() - place.top() > wanted.height() * MOST_ROWS {
                return None;
            }
        }
        self.occupy(place);
        Some(place)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use egui::pos2;

    #[test]
    fn labels_stack_up_to_three_high_and_the_rest_are_left_out() {
        let mut labels = LabelLayout::default();
        let wanted = [(0.0, 100.0), (30.0, 96.0), (200.0, 100.0), (10.0, 100.0), (20.0, 100.0)];
        let tops = wanted.map(|(x, y)| {
            labels.fit(Rect::from_min_size(pos2(x, y), vec2(50.0, 15.0))).map(|place| place.top())
        });
        assert_eq!(tops, [Some(100.0), Some(85.0), Some(100.0), Some(70.0), None]);
    }
}
