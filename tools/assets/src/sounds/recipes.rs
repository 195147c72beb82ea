//! What every sound is made of.

use super::Envelope::*;
use super::Voice::*;
use super::{Layer, Recipe};

const CLICK: Layer = Layer(Hiss, Struck, [0.0, 0.012], [2500.0, 2500.0], 0.7);

const fn note(start: f32, seconds: f32, hertz: f32) -> Layer {
    Layer(Reed, Struck, [start, seconds], [hertz, hertz], 0.7)
}

#[rustfmt::skip]
pub(super) const RECIPES: &[Recipe] = &[
    // Weapons: a transient, a swept body and a tail of noise.
    Recipe { name: "blaster", variants: 2, peak: 0.5, drive: 1.8, layers: &[
        CLICK,
        Layer(Saw, Struck, [0.0, 0.2], [2100.0, 240.0], 0.7),
        Layer(Sine, Struck, [0.0, 0.14], [320.0, 70.0], 0.9),
        Layer(Band, Struck, [0.0, 0.24], [4200.0, 900.0], 0.4),
    ] },
    Recipe { name: "shotgun", variants: 2, peak: 0.85, drive: 3.0, layers: &[
        CLICK,
        Layer(Sine, Struck, [0.0, 0.32], [190.0, 38.0], 1.0),
        Layer(Rumble, Struck, [0.0, 0.42], [7000.0, 500.0], 1.0),
        Layer(Rumble, Struck, [0.02, 0.85], [700.0, 120.0], 0.35),
        Layer(Metal, Struck, [0.3, 0.07], [820.0, 760.0], 0.08),
        Layer(Band, Struck, [0.38, 0.06], [2400.0, 1500.0], 0.1),
    ] },
    Recipe { name: "sniper", variants: 2, peak: 0.8, drive: 2.4, layers: &[
        CLICK,
        Layer(Hiss, Struck, [0.0, 0.09], [2500.0, 5000.0], 0.8),
        Layer(Saw, Struck, [0.0, 0.5], [3400.0, 90.0], 0.6),
        Layer(Sine, Struck, [0.0, 0.35], [170.0, 42.0], 1.0),
        Layer(Metal, Struck, [0.01, 0.95], [1250.0, 1100.0], 0.16),
        Layer(Rumble, Struck, [0.03, 1.0], [2200.0, 200.0], 0.3),
    ] },
    Recipe { name: "launcher", variants: 2, peak: 0.65, drive: 2.0, layers: &[
        CLICK,
        Layer(Sine, Struck, [0.0, 0.22], [210.0, 55.0], 1.0),
        Layer(Metal, Struck, [0.0, 0.35], [380.0, 620.0], 0.45),
        Layer(Band, Swell, [0.0, 0.45], [500.0, 2600.0], 0.4),
    ] },
    Recipe { name: "rifle", variants: 2, peak: 0.6, drive: 2.8, layers: &[
        CLICK,
        Layer(Band, Struck, [0.0, 0.07], [2600.0, 1100.0], 1.0),
        Layer(Sine, Struck, [0.0, 0.1], [260.0, 65.0], 0.9),
        Layer(Rumble, Struck, [0.0, 0.28], [4500.0, 400.0], 0.45),
        Layer(Metal, Struck, [0.025, 0.05], [1900.0, 1800.0], 0.15),
    ] },
    Recipe { name: "duals", variants: 2, peak: 0.55, drive: 2.3, layers: &[
        CLICK,
        Layer(Reed, Struck, [0.0, 0.09], [1150.0, 260.0], 0.6),
        Layer(Sine, Struck, [0.0, 0.09], [380.0, 100.0], 0.8),
        Layer(Band, Struck, [0.0, 0.2], [5200.0, 1600.0], 0.55),
    ] },
    Recipe { name: "flamer", variants: 2, peak: 0.4, drive: 1.4, layers: &[
        Layer(Rumble, Swell, [0.0, 0.34], [500.0, 260.0], 1.0),
        Layer(Band, Swell, [0.0, 0.3], [1500.0, 800.0], 0.4),
        Layer(Hiss, Swell, [0.0, 0.24], [5000.0, 6500.0], 0.1),
    ] },
    Recipe { name: "drone", variants: 2, peak: 0.5, drive: 1.6, layers: &[
        CLICK,
        Layer(Reed, Struck, [0.0, 0.28], [520.0, 1500.0], 0.5),
        Layer(Saw, Struck, [0.0, 0.25], [900.0, 160.0], 0.7),
        Layer(Band, Struck, [0.0, 0.2], [3000.0, 1200.0], 0.3),
    ] },
    Recipe { name: "turret", variants: 2, peak: 0.5, drive: 2.6, layers: &[
        CLICK,
        Layer(Sine, Struck, [0.0, 0.08], [190.0, 70.0], 1.0),
        Layer(Metal, Struck, [0.0, 0.09], [560.0, 480.0], 0.5),
        Layer(Rumble, Struck, [0.0, 0.16], [3200.0, 500.0], 0.6),
    ] },
    Recipe { name: "blast", variants: 2, peak: 0.9, drive: 3.0, layers: &[
        CLICK,
        Layer(Sine, Struck, [0.0, 0.7], [120.0, 26.0], 1.0),
        Layer(Rumble, Struck, [0.0, 0.5], [6000.0, 300.0], 0.9),
        Layer(Rumble, Struck, [0.03, 1.5], [600.0, 70.0], 0.6),
        Layer(Band, Struck, [0.12, 0.8], [2800.0, 900.0], 0.1),
    ] },
    Recipe { name: "impact", variants: 3, peak: 0.3, drive: 1.4, layers: &[
        CLICK,
        Layer(Metal, Struck, [0.0, 0.09], [1700.0, 1500.0], 0.5),
        Layer(Band, Struck, [0.0, 0.12], [3200.0, 1200.0], 0.8),
    ] },
    Recipe { name: "switch", variants: 1, peak: 0.25, drive: 1.2, layers: &[
        Layer(Band, Struck, [0.0, 0.04], [1800.0, 1200.0], 0.7),
        Layer(Saw, Swell, [0.01, 0.1], [260.0, 520.0], 0.2),
        Layer(Metal, Struck, [0.11, 0.08], [950.0, 900.0], 1.0),
    ] },
    Recipe { name: "overheat", variants: 1, peak: 0.35, drive: 1.2, layers: &[
        Layer(Reed, Struck, [0.0, 0.18], [700.0, 300.0], 0.5),
        Layer(Hiss, Swell, [0.0, 0.9], [3000.0, 6000.0], 0.7),
    ] },
    Recipe { name: "charge", variants: 1, peak: 0.25, drive: 1.0, layers: &[
        Layer(Saw, Steady(12.0), [0.0, 1.25], [216.0, 224.0], 0.5),
        Layer(Sine, Steady(12.0), [0.0, 1.25], [436.0, 444.0], 1.0),
    ] },
    // The duel: a blade through the air, what is thrown, and what they meet.
    Recipe { name: "sabre", variants: 3, peak: 0.45, drive: 1.4, layers: &[
        Layer(Band, Swell, [0.0, 0.18], [900.0, 4200.0], 1.0),
        Layer(Saw, Struck, [0.02, 0.2], [620.0, 240.0], 0.3),
        Layer(Metal, Struck, [0.0, 0.25], [2300.0, 2500.0], 0.12),
    ] },
    Recipe { name: "cleaver", variants: 2, peak: 0.6, drive: 2.0, layers: &[
        Layer(Band, Swell, [0.0, 0.26], [260.0, 1300.0], 1.0),
        Layer(Saw, Struck, [0.02, 0.3], [170.0, 70.0], 0.6),
        Layer(Rumble, Struck, [0.05, 0.4], [1500.0, 250.0], 0.4),
    ] },
    Recipe { name: "darts", variants: 2, peak: 0.35, drive: 1.5, layers: &[
        CLICK,
        Layer(Reed, Struck, [0.0, 0.1], [2200.0, 700.0], 0.7),
        Layer(Band, Struck, [0.0, 0.12], [5200.0, 2400.0], 0.4),
    ] },
    Recipe { name: "embers", variants: 2, peak: 0.55, drive: 2.0, layers: &[
        CLICK,
        Layer(Sine, Struck, [0.0, 0.25], [260.0, 70.0], 1.0),
        Layer(Rumble, Swell, [0.0, 0.5], [1400.0, 350.0], 0.7),
    ] },
    Recipe { name: "dash", variants: 2, peak: 0.35, drive: 1.2, layers: &[
        Layer(Hiss, Struck, [0.0, 0.25], [1800.0, 6000.0], 0.8),
        Layer(Sine, Struck, [0.0, 0.2], [320.0, 1100.0], 0.5),
    ] },
    Recipe { name: "surge", variants: 1, peak: 0.45, drive: 1.6, layers: &[
        Layer(Rumble, Struck, [0.0, 0.45], [500.0, 2600.0], 1.0),
        Layer(Sine, Struck, [0.0, 0.3], [90.0, 260.0], 0.8),
    ] },
    Recipe { name: "lance", variants: 1, peak: 0.75, drive: 2.2, layers: &[
        CLICK,
        Layer(Saw, Struck, [0.0, 0.45], [2800.0, 180.0], 0.7),
        Layer(Sine, Struck, [0.0, 0.3], [200.0, 50.0], 1.0),
        Layer(Metal, Struck, [0.01, 0.9], [1568.0, 1480.0], 0.3),
        Layer(Hiss, Struck, [0.0, 0.5], [6000.0, 2500.0], 0.3),
    ] },
    Recipe { name: "quake", variants: 1, peak: 0.9, drive: 3.2, layers: &[
        CLICK,
        Layer(Sine, Struck, [0.0, 0.9], [95.0, 24.0], 1.0),
        Layer(Metal, Struck, [0.0, 0.6], [150.0, 110.0], 0.5),
        Layer(Rumble, Struck, [0.02, 1.4], [1100.0, 60.0], 0.7),
    ] },
    Recipe { name: "gather", variants: 1, peak: 0.35, drive: 1.2, layers: &[
        Layer(Saw, Swell, [0.0, 0.75], [110.0, 520.0], 0.6),
        Layer(Band, Swell, [0.1, 0.65], [500.0, 3800.0], 0.6),
    ] },
    Recipe { name: "cut", variants: 3, peak: 0.6, drive: 2.6, layers: &[
        CLICK,
        Layer(Sine, Struck, [0.0, 0.14], [240.0, 60.0], 1.0),
        Layer(Band, Struck, [0.0, 0.16], [3600.0, 900.0], 0.8),
        Layer(Metal, Struck, [0.0, 0.18], [690.0, 600.0], 0.5),
    ] },
    Recipe { name: "parry", variants: 2, peak: 0.45, drive: 1.3, layers: &[
        CLICK,
        Layer(Metal, Struck, [0.0, 0.5], [1480.0, 1450.0], 1.0),
        Layer(Band, Struck, [0.0, 0.06], [5000.0, 3000.0], 0.5),
    ] },
    Recipe { name: "corrupt", variants: 1, peak: 0.55, drive: 2.4, layers: &[
        Layer(Saw, Struck, [0.0, 1.1], [311.0, 78.0], 0.7),
        Layer(Saw, Struck, [0.0, 1.1], [330.0, 73.0], 0.7),
        Layer(Band, Swell, [0.0, 0.9], [3800.0, 300.0], 0.6),
    ] },
    // Bodies.
    Recipe { name: "step", variants: 4, peak: 0.26, drive: 1.5, layers: &[
        Layer(Sine, Struck, [0.0, 0.08], [150.0, 70.0], 1.0),
        Layer(Band, Struck, [0.0, 0.06], [1900.0, 900.0], 0.55),
        Layer(Metal, Struck, [0.012, 0.07], [610.0, 580.0], 0.18),
    ] },
    Recipe { name: "jump", variants: 2, peak: 0.24, drive: 1.2, layers: &[
        Layer(Saw, Swell, [0.0, 0.14], [140.0, 360.0], 0.4),
        Layer(Hiss, Struck, [0.0, 0.18], [2500.0, 4500.0], 0.4),
        Layer(Sine, Struck, [0.0, 0.08], [130.0, 80.0], 0.8),
    ] },
    Recipe { name: "land", variants: 2, peak: 0.45, drive: 1.8, layers: &[
        Layer(Sine, Struck, [0.0, 0.2], [120.0, 42.0], 1.0),
        Layer(Rumble, Struck, [0.0, 0.14], [2400.0, 400.0], 0.6),
        Layer(Metal, Struck, [0.015, 0.16], [340.0, 320.0], 0.3),
    ] },
    Recipe { name: "hurt", variants: 3, peak: 0.55, drive: 2.6, layers: &[
        Layer(Sine, Struck, [0.0, 0.16], [180.0, 55.0], 1.0),
        Layer(Metal, Struck, [0.0, 0.2], [430.0, 330.0], 0.7),
        Layer(Saw, Struck, [0.01, 0.18], [140.0, 70.0], 0.5),
    ] },
    Recipe { name: "death", variants: 2, peak: 0.7, drive: 2.2, layers: &[
        CLICK,
        Layer(Sine, Struck, [0.0, 0.4], [150.0, 35.0], 1.0),
        Layer(Rumble, Struck, [0.0, 0.6], [4500.0, 300.0], 0.7),
        Layer(Saw, Struck, [0.03, 0.75], [950.0, 45.0], 0.4),
        Layer(Metal, Struck, [0.3, 0.16], [720.0, 700.0], 0.14),
        Layer(Metal, Struck, [0.47, 0.14], [1080.0, 1050.0], 0.1),
        Layer(Metal, Struck, [0.6, 0.2], [540.0, 530.0], 0.08),
    ] },
    Recipe { name: "spawn", variants: 1, peak: 0.35, drive: 1.1, layers: &[
        Layer(Band, Swell, [0.0, 0.55], [400.0, 4500.0], 0.6),
        Layer(Sine, Swell, [0.0, 0.5], [196.0, 784.0], 0.7),
        Layer(Metal, Struck, [0.25, 0.45], [1175.0, 1175.0], 0.3),
    ] },
    Recipe { name: "jet", variants: 1, peak: 0.4, drive: 1.4, layers: &[
        Layer(Rumble, Steady(11.0), [0.0, 1.75], [520.0, 640.0], 1.0),
        Layer(Band, Steady(7.0), [0.0, 1.75], [1900.0, 2300.0], 0.45),
        Layer(Hiss, Steady(3.0), [0.0, 1.75], [5000.0, 6000.0], 0.12),
    ] },
    Recipe { name: "pad", variants: 1, peak: 0.55, drive: 1.8, layers: &[
        Layer(Sine, Struck, [0.0, 0.2], [110.0, 50.0], 1.0),
        Layer(Sine, Swell, [0.0, 0.45], [140.0, 620.0], 0.6),
        Layer(Band, Swell, [0.0, 0.6], [500.0, 3500.0], 0.5),
    ] },
    // Pickups.
    Recipe { name: "pickup", variants: 1, peak: 0.45, drive: 1.4, layers: &[
        Layer(Metal, Struck, [0.0, 0.08], [640.0, 600.0], 0.9),
        Layer(Band, Struck, [0.07, 0.06], [2200.0, 1400.0], 0.7),
        Layer(Metal, Struck, [0.13, 0.12], [900.0, 880.0], 1.0),
        note(0.13, 0.3, 784.0),
    ] },
    Recipe { name: "health", variants: 1, peak: 0.38, drive: 1.0, layers: &[
        note(0.0, 0.25, 659.3),
        note(0.07, 0.25, 830.6),
        note(0.14, 0.45, 987.8),
        Layer(Sine, Swell, [0.0, 0.45], [330.0, 660.0], 0.4),
    ] },
    Recipe { name: "jetpack", variants: 1, peak: 0.42, drive: 1.3, layers: &[
        Layer(Metal, Struck, [0.0, 0.12], [420.0, 400.0], 1.0),
        Layer(Saw, Swell, [0.04, 0.5], [110.0, 660.0], 0.4),
        Layer(Hiss, Swell, [0.1, 0.5], [2500.0, 5000.0], 0.3),
    ] },
    Recipe { name: "armour", variants: 1, peak: 0.85, drive: 2.4, layers: &[
        CLICK,
        Layer(Metal, Struck, [0.0, 0.2], [310.0, 290.0], 1.0),
        Layer(Sine, Struck, [0.0, 0.16], [150.0, 60.0], 0.8),
        Layer(Band, Struck, [0.12, 0.07], [2600.0, 1500.0], 0.6),
        Layer(Metal, Struck, [0.2, 0.8], [465.0, 460.0], 1.0),
    ] },
    Recipe { name: "power", variants: 1, peak: 0.6, drive: 2.2, layers: &[
        Layer(Sine, Struck, [0.0, 0.7], [130.0, 40.0], 1.0),
        Layer(Saw, Swell, [0.0, 1.3], [110.0, 220.0], 0.6),
        Layer(Saw, Swell, [0.0, 1.3], [165.0, 330.0], 0.5),
        Layer(Metal, Struck, [0.35, 1.1], [880.0, 880.0], 0.35),
    ] },
    Recipe { name: "powered", variants: 1, peak: 0.22, drive: 1.4, layers: &[
        Layer(Saw, Steady(6.0), [0.0, 1.25], [108.0, 112.0], 0.7),
        Layer(Sine, Steady(3.0), [0.0, 1.25], [328.0, 332.0], 0.6),
    ] },
    // Guards and surroundings.
    Recipe { name: "alert", variants: 1, peak: 0.45, drive: 1.5, layers: &[
        Layer(Reed, Swell, [0.0, 0.14], [620.0, 980.0], 1.0),
        Layer(Reed, Swell, [0.15, 0.22], [620.0, 1240.0], 1.0),
    ] },
    Recipe { name: "hover", variants: 1, peak: 0.22, drive: 1.0, layers: &[
        Layer(Saw, Steady(8.0), [0.0, 1.25], [116.0, 124.0], 0.5),
        Layer(Sine, Steady(4.0), [0.0, 1.25], [476.0, 484.0], 0.35),
        Layer(Band, Steady(16.0), [0.0, 1.25], [900.0, 1100.0], 0.4),
    ] },
    Recipe { name: "hazard", variants: 1, peak: 0.3, drive: 1.6, layers: &[
        Layer(Saw, Steady(2.0), [0.0, 2.25], [59.0, 61.0], 0.6),
        Layer(Band, Steady(13.0), [0.0, 2.25], [2200.0, 4200.0], 0.5),
        Layer(Rumble, Steady(1.0), [0.0, 2.25], [200.0, 340.0], 0.7),
    ] },
    Recipe { name: "ambience", variants: 1, peak: 0.3, drive: 0.8, layers: &[
        Layer(Rumble, Steady(0.125), [0.0, 8.25], [180.0, 420.0], 1.0),
        Layer(Band, Steady(0.25), [0.0, 8.25], [520.0, 760.0], 0.2),
        Layer(Sine, Steady(0.375), [0.0, 8.25], [55.0, 55.0], 0.14),
        Layer(Metal, Swell, [2.2, 2.4], [196.0, 195.0], 0.05),
        Layer(Hiss, Swell, [5.0, 1.8], [3500.0, 4500.0], 0.03),
    ] },
    // Doors, lifts, teleporters and water.
    Recipe { name: "slide", variants: 2, peak: 0.45, drive: 1.4, layers: &[
        Layer(Metal, Struck, [0.0, 0.09], [380.0, 340.0], 0.6),
        Layer(Hiss, Struck, [0.02, 0.4], [2200.0, 4800.0], 0.6),
        Layer(Rumble, Swell, [0.0, 0.45], [240.0, 700.0], 1.0),
        Layer(Saw, Swell, [0.02, 0.4], [90.0, 190.0], 0.3),
    ] },
    Recipe { name: "clunk", variants: 2, peak: 0.4, drive: 1.8, layers: &[
        Layer(Sine, Struck, [0.0, 0.22], [105.0, 44.0], 1.0),
        Layer(Metal, Struck, [0.0, 0.25], [230.0, 215.0], 0.45),
        Layer(Rumble, Struck, [0.0, 0.1], [1800.0, 300.0], 0.5),
    ] },
    Recipe { name: "motor", variants: 1, peak: 0.28, drive: 1.3, layers: &[
        Layer(Saw, Steady(6.0), [0.0, 1.25], [73.0, 75.0], 0.7),
        Layer(Sine, Steady(3.0), [0.0, 1.25], [294.0, 298.0], 0.25),
        Layer(Rumble, Steady(9.0), [0.0, 1.25], [260.0, 380.0], 0.8),
    ] },
    Recipe { name: "press", variants: 1, peak: 0.45, drive: 1.3, layers: &[
        CLICK,
        Layer(Metal, Struck, [0.0, 0.08], [520.0, 470.0], 0.8),
        note(0.06, 0.12, 587.3),
        note(0.14, 0.25, 880.0),
    ] },
    Recipe { name: "teleport", variants: 2, peak: 0.5, drive: 1.6, layers: &[
        Layer(Sine, Struck, [0.0, 0.25], [160.0, 48.0], 0.9),
        Layer(Saw, Struck, [0.0, 0.5], [180.0, 2400.0], 0.45),
        Layer(Band, Struck, [0.0, 0.6], [6000.0, 500.0], 0.7),
        Layer(Metal, Swell, [0.03, 0.6], [1320.0, 1760.0], 0.25),
    ] },
    Recipe { name: "plunge", variants: 2, peak: 0.45, drive: 1.3, layers: &[
        Layer(Band, Struck, [0.0, 0.3], [900.0, 2400.0], 1.0),
        Layer(Sine, Struck, [0.02, 0.16], [110.0, 320.0], 0.6),
        Layer(Hiss, Swell, [0.04, 0.55], [4200.0, 2600.0], 0.35),
        Layer(Sine, Struck, [0.22, 0.07], [420.0, 900.0], 0.15),
    ] },
    Recipe { name: "submerged", variants: 1, peak: 0.35, drive: 1.0, layers: &[
        Layer(Rumble, Steady(0.5), [0.0, 4.25], [110.0, 220.0], 1.0),
        Layer(Sine, Struck, [0.7, 0.08], [300.0, 700.0], 0.12),
        Layer(Sine, Struck, [0.85, 0.06], [420.0, 950.0], 0.08),
        Layer(Sine, Struck, [2.6, 0.09], [240.0, 620.0], 0.12),
    ] },
    // Hovercraft.
    Recipe { name: "engine", variants: 1, peak: 0.3, drive: 1.6, layers: &[
        Layer(Saw, Steady(24.0), [0.0, 1.25], [87.0, 89.0], 0.8),
        Layer(Reed, Steady(8.0), [0.0, 1.25], [175.0, 177.0], 0.3),
        Layer(Sine, Steady(4.0), [0.0, 1.25], [1050.0, 1062.0], 0.08),
        Layer(Rumble, Steady(12.0), [0.0, 1.25], [500.0, 700.0], 0.6),
    ] },
    Recipe { name: "spray", variants: 1, peak: 0.2, drive: 1.0, layers: &[
        Layer(Band, Steady(1.5), [0.0, 2.25], [1300.0, 2100.0], 0.8),
        Layer(Hiss, Steady(2.5), [0.0, 2.25], [3800.0, 5200.0], 0.4),
        Layer(Rumble, Steady(1.0), [0.0, 2.25], [260.0, 420.0], 0.6),
    ] },
    Recipe { name: "boost", variants: 2, peak: 0.7, drive: 2.2, layers: &[
        CLICK,
        Layer(Sine, Struck, [0.0, 0.35], [150.0, 45.0], 1.0),
        Layer(Saw, Swell, [0.0, 1.2], [130.0, 520.0], 0.35),
        Layer(Band, Swell, [0.0, 1.5], [600.0, 3200.0], 0.7),
        Layer(Rumble, Swell, [0.0, 1.6], [900.0, 300.0], 0.7),
    ] },
    Recipe { name: "bump", variants: 3, peak: 0.6, drive: 2.2, layers: &[
        Layer(Sine, Struck, [0.0, 0.25], [110.0, 42.0], 1.0),
        Layer(Metal, Struck, [0.005, 0.22], [240.0, 210.0], 0.4),
        Layer(Band, Struck, [0.02, 0.55], [2600.0, 900.0], 0.4),
    ] },
    // Signals to the player.
    Recipe { name: "gate", variants: 1, peak: 0.4, drive: 1.0, layers: &[
        Layer(Band, Swell, [0.0, 0.25], [900.0, 3000.0], 0.3),
        note(0.0, 0.2, 880.0),
        note(0.07, 0.45, 1318.5),
    ] },
    Recipe { name: "hit", variants: 1, peak: 0.4, drive: 1.2, layers: &[
        Layer(Sine, Struck, [0.0, 0.09], [1760.0, 1700.0], 1.0),
        Layer(Band, Struck, [0.0, 0.025], [4000.0, 3000.0], 0.5),
    ] },
    Recipe { name: "kill", variants: 1, peak: 0.55, drive: 1.3, layers: &[
        Layer(Sine, Struck, [0.0, 0.15], [200.0, 70.0], 0.8),
        Layer(Metal, Struck, [0.0, 0.25], [880.0, 880.0], 0.7),
        Layer(Metal, Struck, [0.08, 0.6], [1319.0, 1319.0], 1.0),
    ] },
    Recipe { name: "alarm", variants: 1, peak: 0.3, drive: 1.4, layers: &[
        Layer(Sine, Struck, [0.0, 0.18], [95.0, 55.0], 1.0),
        Layer(Sine, Struck, [0.2, 0.2], [85.0, 50.0], 0.7),
        Layer(Reed, Struck, [0.0, 0.12], [466.0, 466.0], 0.2),
    ] },
    Recipe { name: "point", variants: 1, peak: 0.12, drive: 1.0, layers: &[
        Layer(Sine, Struck, [0.0, 0.04], [1320.0, 1320.0], 1.0),
    ] },
    Recipe { name: "click", variants: 1, peak: 0.3, drive: 1.0, layers: &[
        Layer(Band, Struck, [0.0, 0.02], [3000.0, 2000.0], 0.6),
        Layer(Sine, Struck, [0.0, 0.08], [660.0, 880.0], 1.0),
    ] },
    Recipe { name: "chat", variants: 1, peak: 0.25, drive: 1.0, layers: &[
        Layer(Sine, Struck, [0.0, 0.1], [988.0, 988.0], 1.0),
        Layer(Sine, Struck, [0.06, 0.16], [1319.0, 1319.0], 0.8),
    ] },
    Recipe { name: "tick", variants: 1, peak: 0.35, drive: 1.0, layers: &[
        note(0.0, 0.28, 440.0),
    ] },
    Recipe { name: "start", variants: 1, peak: 0.5, drive: 1.3, layers: &[
        note(0.0, 0.9, 440.0),
        note(0.0, 0.9, 659.3),
        note(0.0, 0.9, 880.0),
        Layer(Sine, Struck, [0.0, 0.4], [130.0, 50.0], 1.5),
    ] },
    Recipe { name: "good", variants: 1, peak: 0.42, drive: 1.0, layers: &[
        note(0.0, 0.3, 523.3),
        note(0.11, 0.3, 659.3),
        note(0.22, 0.6, 784.0),
    ] },
    Recipe { name: "bad", variants: 1, peak: 0.42, drive: 1.2, layers: &[
        note(0.0, 0.35, 392.0),
        note(0.16, 0.7, 277.2),
    ] },
    Recipe { name: "victory", variants: 1, peak: 0.55, drive: 1.2, layers: &[
        note(0.0, 0.4, 392.0),
        note(0.15, 0.4, 523.3),
        note(0.3, 0.4, 659.3),
        note(0.5, 1.7, 784.0),
        note(0.5, 1.7, 523.3),
        note(0.5, 1.7, 329.6),
        note(0.5, 1.7, 130.8),
    ] },
    Recipe { name: "defeat", variants: 1, peak: 0.5, drive: 1.2, layers: &[
        note(0.0, 0.6, 392.0),
        note(0.3, 0.6, 349.2),
        note(0.6, 1.7, 311.1),
        note(0.6, 1.7, 261.6),
        note(0.6, 1.7, 130.8),
    ] },
];
