//! The zones that bots call by name, or by the numbers on their walls.

use super::Mason;
use crate::shape::Point;
use glam::Vec3;
use ringer_game::scripts::Zone;

/// Two opposite corners. A bot that goes to a zone makes for the middle of its first box.
type Corners = [Point; 2];

impl Mason<'_> {
    /// Adds a zone whose boxes are turned to the left by `degrees` about the arena's middle.
    fn mark(&mut self, name: &str, number: u32, degrees: f32, boxes: &[Corners]) {
        let group = self.stage.pivot(name, self.group, [0.0; 3]);
        self.stage.turn(group, degrees);
        for corners in boxes {
            let [from, to] = corners.map(Vec3::from);
            let node = self.stage.pivot(&format!("{name} zone"), group, from.midpoint(to).into());
            self.stage.scene.graph[node].local_transform_mut().set_scale((to - from).abs().into());
            self.stage
                .add_script(node, Zone { name: name.to_owned().into(), number: number.into() });
        }
    }
}

/// Each side is named after what stands beyond its wall.
pub fn kiln(arena: &mut Mason) {
    let zones = &mut arena.part("Zones");
    let gallery_side =
        [[[-24.0, 0.0, 17.0], [24.0, 9.0, 24.0]], [[-12.0, 0.0, 7.25], [12.0, 9.0, 17.0]]];
    let open_side =
        [[[-17.0, 0.0, 12.0], [17.0, 9.0, 24.0]], [[-7.25, 0.0, 7.25], [7.25, 9.0, 12.0]]];
    zones.mark("Flues", 1, 0.0, &gallery_side);
    zones.mark("Wheel", 2, -90.0, &open_side);
    zones.mark("Crane", 3, -180.0, &gallery_side);
    zones.mark("Silos", 4, -270.0, &open_side);
    zones.mark("Chimney", 0, 0.0, &[[[-7.25, 0.0, -7.25], [7.25, 9.0, 7.25]]]);
    zones.mark("Ring", 0, 0.0, &[[[-6.5, 3.75, -6.5], [6.5, 8.0, 6.5]]]);
    let gallery = [[[-24.0, 3.75, 17.0], [24.0, 8.0, 24.0]]];
    zones.mark("Flues gallery", 0, 0.0, &gallery);
    zones.mark("Crane gallery", 0, 180.0, &gallery);
}

/// The sides are alike, so each is named after its colour.
pub fn spire(arena: &mut Mason) {
    let zones = &mut arena.part("Zones");
    let side = [[[-14.0, 0.0, 14.0], [25.0, 24.0, 25.0]], [[-8.5, 0.0, 8.5], [14.0, 24.0, 14.0]]];
    for (number, name) in (1..).zip(["Plum", "Teal", "Slate", "Ochre"]) {
        zones.mark(name, number, -90.0 * (number - 1) as f32, &side);
    }
    zones.mark("Needle", 0, 0.0, &[[[-8.5, 0.0, -8.5], [8.5, 24.0, 8.5]]]);
    zones.mark("Deck", 0, 0.0, &[[[-8.5, 5.75, -8.5], [8.5, 10.0, 8.5]]]);
    zones.mark("Ring", 0, 0.0, &[[[-6.75, 11.75, -6.75], [6.75, 16.0, 6.75]]]);
    zones.mark("Crown", 0, 0.0, &[[[-5.0, 17.75, -5.0], [5.0, 22.0, 5.0]]]);
}

pub fn works(arena: &mut Mason) {
    let zones = &mut arena.part("Zones");
    zones.mark("Crucible", 3, 0.0, &[[[-40.0, 0.0, -8.0], [40.0, 12.0, 8.0]]]);
    for (team, degrees, base, field) in [("Blue", 180.0, 1, 2), ("Orange", 0.0, 5, 4)] {
        let parts = [
            ("base", base, [[-40.0, 0.0, 38.0], [40.0, 12.0, 60.0]]),
            ("field", field, [[-40.0, 0.0, 8.0], [40.0, 12.0, 38.0]]),
            ("rampart", 0, [[-27.0, 4.75, 38.0], [27.0, 9.0, 42.5]]),
            ("containers", 0, [[-40.0, 0.0, 8.0], [-10.0, 10.0, 38.0]]),
            ("tanks", 0, [[10.0, 0.0, 8.0], [40.0, 10.0, 38.0]]),
        ];
        for (part, number, corners) in parts {
            zones.mark(&format!("{team} {part}"), number, degrees, &[corners]);
        }
    }
}

pub fn gauntlet(arena: &mut Mason) {
    let zones = &mut arena.part("Zones");
    let terraces = [
        ("Landing", 0.0, [-52.0, -34.0]),
        ("Court", 0.0, [-34.0, -4.0]),
        ("Sluice", 4.0, [-4.0, 26.0]),
        ("Gate", 8.0, [26.0, 52.0]),
    ];
    for (number, (name, y, [near, far])) in (1..).zip(terraces) {
        zones.mark(name, number, 0.0, &[[[-24.0, y, near], [24.0, y + 9.0, far]]]);
    }
}

pub fn crucible(arena: &mut Mason) {
    arena.part("Zones").mark("Floor", 5, 0.0, &[[[-14.0, 0.0, -10.0], [14.0, 4.0, 10.0]]]);
}

pub fn template(arena: &mut Mason) {
    arena.part("Zones").mark("Platform", 0, 0.0, &[[[-4.0, 2.75, 11.0], [4.0, 6.0, 16.0]]]);
}

pub fn cistern(arena: &mut Mason) {
    let zones = &mut arena.part("Zones");
    let hall = [[[6.0, 0.0, -13.0], [12.0, 12.0, 13.0]], [[-12.0, -2.5, -13.0], [6.0, 12.0, 13.0]]];
    zones.mark("Hall", 3, 0.0, &hall);
    zones.mark("Pool", 0, 0.0, &[[[-6.0, -2.5, -6.0], [6.0, -0.25, 6.0]]]);
    zones.mark("Bridge", 0, 0.0, &[[[-12.0, 4.75, -4.5], [12.0, 9.0, 4.5]]]);
    let halves = [("Blue", "Moss", 180.0, 1, 2), ("Orange", "Plum", 0.0, 5, 4)];
    for (team, colour, degrees, base, lobby) in halves {
        let parts = [
            (format!("{team} base"), base, [[-21.0, 0.0, 22.0], [21.0, 9.5, 37.0]]),
            (format!("{team} lobby"), lobby, [[-12.0, 0.0, 13.0], [12.0, 6.0, 22.0]]),
            (format!("{team} balcony"), 0, [[-21.0, 4.75, 22.0], [21.0, 9.0, 27.0]]),
            (format!("{colour} wing"), 0, [[12.0, 0.0, -22.0], [21.0, 4.5, 22.0]]),
            (format!("{colour} gallery"), 0, [[12.0, 4.75, -22.0], [21.0, 9.0, 22.0]]),
        ];
        for (name, number, corners) in parts {
            zones.mark(&name, number, degrees, &[corners]);
        }
    }
}
