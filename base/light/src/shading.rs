//! Lights the samples: by the lamps and the sun, and then by the sky and by each other.

use crate::lamps::{Lamps, slant};
use crate::lattice::{FACINGS, axes_across};
use crate::level::{Lamp, Level, Sun, brightness};
use crate::samples::{GAP_M, Neighbour, RAYS, SKY, Sample, Samples, UNKNOWN};
use crate::tracer::Tracer;
use glam::{Vec3, Vec4, vec3};
use rayon::prelude::*;

/// Imported surfaces are brightened until their mean is this, but by no more than `MOST_GAIN`.
const MEAN_COLOUR: f32 = 0.17;
const MOST_GAIN: f32 = 5.0;
/// As an eye would, the picture makes up for half of what then still parts the mean of all surfaces
/// from `MEAN_COLOUR`, within these limits. White rooms would otherwise show no shade.
const LEAST_EXPOSURE: f32 = 0.55;
const MOST_EXPOSURE: f32 = 1.4;
/// A level's lamps are all scaled alike until the brightest tenth of what they light lies between
/// these two, since every tool has its own unit.
const DIMMEST_LAMPS: f32 = 0.8;
const BRIGHTEST_LAMPS: f32 = 2.5;
const MOST_LAMP_SCALE: f32 = 4.0;
/// The share of the light that a surface passes on, after its colour. More would flatten white rooms.
const BOUNCE: f32 = 0.55;
/// No surface gives off more than this, since a few rays that hit a small bright one make blotches.
const MOST_GLOW: f32 = 2.0;
/// The light that even the darkest place has. It is cool, as lamps are mostly warm.
const LEAST: f32 = 0.15;
const LEAST_COLOUR: Vec3 = vec3(0.88, 1.0, 1.25);
/// Players must be seen, so the air has this many times as much.
const LEAST_IN_AIR: f32 = 1.7;
/// The share of the light that a deep corner loses.
const CORNER_SHADE: f32 = 0.75;

pub struct Shading<'a> {
    tracer: &'a Tracer<'a>,
    samples: &'a Samples,
    pub gain: f32,
    exposure: f32,
    pub sky: Vec3,
    pub sun: Sun,
    other_suns: Vec<Sun>,
    /// Each set of lamps, with the number that its light is multiplied by.
    lamps: Vec<(Lamps, f32)>,
    /// For each surface: the share of the light that it passes on, and its glow.
    surfaces: Vec<(Vec3, Vec3)>,
    /// For each sample: the light of the lamps, the share of it that the sun reaches, the light of
    /// the sky and of other surfaces, and the light that it gives off.
    direct: Vec<Vec3>,
    sunlit: Vec<f32>,
    scattered: Vec<Vec3>,
    given: Vec<Vec3>,
}

/// What brightens the dark colours of an imported surface and leaves white as it is. The shader
/// has the same curve.
fn brightened(colour: Vec3, gain: f32) -> Vec3 {
    colour * gain / (1.0 + (gain - 1.0) * colour.max_element())
}

fn gain_for(level: &Level, samples: &Samples) -> f32 {
    let surfaces = samples.all.iter().map(|sample| level.surfaces[sample.surface as usize]);
    let imported = surfaces.filter(|surface| surface.is_imported && surface.colour.is_finite());
    let (sum, count) =
        imported.fold((0.0, 0.0), |(sum, count), it| (sum + brightness(it.colour), count + 1.0));
    if sum > 0.0 { (MEAN_COLOUR * count / sum).clamp(1.0, MOST_GAIN) } else { 1.0 }
}

fn scale_for(direct: &[Vec3]) -> f32 {
    let mut lit: Vec<_> = direct.iter().map(|&it| brightness(it)).filter(|&it| it > 0.0).collect();
    let rank = lit.len() * 9 / 10;
    if lit.is_empty() {
        return 1.0;
    }
    let bright = *lit.select_nth_unstable_by(rank, f32::total_cmp).1;
    (bright.clamp(DIMMEST_LAMPS, BRIGHTEST_LAMPS) / bright).min(MOST_LAMP_SCALE)
}

/// The least light for a facing. It differs between facings, so that shapes show in the dark too.
fn least(normal: Vec3) -> Vec3 {
    LEAST_COLOUR * LEAST * (1.0 + normal.dot(vec3(0.14, 0.25, -0.06)))
}

fn within(value: Vec3, most: f32) -> Vec3 {
    if value.is_finite() { value.clamp(Vec3::ZERO, Vec3::splat(most)) } else { Vec3::ZERO }
}

impl<'a> Shading<'a> {
    /// Lights the samples by the level's own lights.
    pub fn new(level: &Level, tracer: &'a Tracer<'a>, samples: &'a Samples) -> Self {
        let gain = gain_for(level, samples);
        let surfaces = level.surfaces.iter().map(|surface| {
            let gain = if surface.is_imported { gain } else { 1.0 };
            (
                brightened(within(surface.colour, 1.0), gain) * BOUNCE,
                within(surface.glow, MOST_GLOW),
            )
        });
        let surfaces: Vec<_> = surfaces.collect();
        let colours = samples.all.iter().map(|it| brightness(surfaces[it.surface as usize].0));
        let mean = colours.sum::<f32>() / BOUNCE / samples.all.len() as f32;
        let mut suns = level.suns.iter().copied().filter(Sun::shines);
        let dark = vec![Vec3::ZERO; samples.all.len()];
        let mut shading = Self {
            tracer,
            samples,
            gain,
            exposure: (MEAN_COLOUR / mean).sqrt().clamp(LEAST_EXPOSURE, MOST_EXPOSURE),
            sky: within(level.sky, MOST_GLOW),
            sun: suns.next().unwrap_or_default(),
            other_suns: suns.collect(),
            lamps: Vec::new(),
            surfaces,
            direct: dark.clone(),
            sunlit: Vec::new(),
            scattered: dark.clone(),
            given: dark,
        };
        let sunlit = shading.sampled(|place, normal| Vec3::X * shading.sun_at(place, normal));
        shading.sunlit = sunlit.iter().map(|share| share.x).collect();
        if !shading.other_suns.is_empty() {
            shading.direct = shading.sampled(|place, normal| {
                shading
                    .other_suns_at(place)
                    .map(|sun| sun.colour * slant(normal, sun.towards))
                    .sum()
            });
        }
        shading.shine(level.lamps.iter().copied().filter(Lamp::shines).collect(), scale_for);
        shading
    }

    pub fn add_lamps(&mut self, lamps: Vec<Lamp>) {
        self.shine(lamps, |_| 1.0);
    }

    fn shine(&mut self, lamps: Vec<Lamp>, scale_for: fn(&[Vec3]) -> f32) {
        let lamps = Lamps::new(lamps, &self.samples.lattice);
        let light = self.sampled(|place, normal| lamps.on(self.tracer, place, normal));
        let scale = scale_for(&light);
        for (direct, light) in self.direct.iter_mut().zip(light) {
            *direct += light * scale;
        }
        self.lamps.push((lamps, scale));
        for _ in 0..2 {
            self.bounce();
        }
    }

    /// Whether the sun reaches a surface, as 1 or 0. In the air, `normal` is zero.
    pub fn sun_at(&self, place: Vec3, normal: Vec3) -> f32 {
        let Sun { towards, colour } = self.sun;
        let may = colour != Vec3::ZERO && towards.dot(normal) >= 0.0;
        f32::from(may && self.tracer.sees_sky(place, towards))
    }

    fn other_suns_at(&self, place: Vec3) -> impl Iterator<Item = &Sun> {
        self.other_suns.iter().filter(move |sun| self.tracer.sees_sky(place, sun.towards))
    }

    /// Takes `light` at each sample. At the edge of a shadow it takes the mean of several points,
    /// or the edge would be a staircase.
    fn sampled(&self, light: impl Fn(Vec3, Vec3) -> Vec3 + Sync) -> Vec<Vec3> {
        let Samples { all, neighbours, lattice, .. } = self.samples;
        let first: Vec<_> = all.par_iter().map(|it| light(it.place, it.normal)).collect();
        let refined = |((sample, neighbours), &own): ((&Sample, &[Neighbour; 4]), &Vec3)| {
            let differs = |neighbour: &Neighbour| {
                let Neighbour::Open(index) = neighbour else { return false };
                let [own, other] = [own, first[*index as usize]].map(brightness);
                (own - other).abs() > 0.06 + 0.3 * own.max(other)
            };
            if !neighbours.iter().any(differs) {
                return own;
            }
            let [u, v] = axes_across(sample.facing).map(|axis| Vec3::AXES[axis] * lattice.spacing);
            let offsets = [u * 0.55 + v * 0.2, v * 0.55 - u * 0.2, (u + v * 2.0) * 0.14];
            let at = |offset: Vec3| {
                let place = self.tracer.slide(sample.place, sample.place + offset, GAP_M);
                light(place, sample.normal)
            };
            let pairs = offsets.map(|it| sample.along(it)).map(|it| at(it) + at(-it));
            (own + pairs.iter().sum::<Vec3>()) / 7.0
        };
        all.par_iter().zip(neighbours).zip(&first).map(refined).collect()
    }

    /// All the light on each sample so far.
    pub fn totals(&self) -> Vec<Vec3> {
        let total = |(index, sample): (usize, &Sample)| {
            let sun = self.sunlit[index] * sample.normal.dot(self.sun.towards).max(0.0);
            self.direct[index] + self.scattered[index] + self.sun.colour * sun
        };
        self.samples.all.par_iter().enumerate().map(total).collect()
    }

    /// The light that comes along a ray which saw this.
    pub fn light_from(&self, seen: u32) -> Vec3 {
        match seen {
            SKY => self.sky,
            UNKNOWN => least(Vec3::ZERO),
            index => self.given[index as usize],
        }
    }

    fn bounce(&mut self) {
        let totals = self.totals().into_iter().map(|total| total.extend(0.0));
        let totals = self.samples.seal(totals.collect());
        let given = |(sample, total): (&Sample, Vec4)| {
            let (colour, glow) = self.surfaces[sample.surface as usize];
            colour * total.truncate().min(Vec3::splat(MOST_GLOW)) + glow
        };
        self.given = self.samples.all.par_iter().zip(totals).map(given).collect();
        let gathered = |sample: &Sample| {
            sample.seen.iter().map(|&seen| self.light_from(seen)).sum::<Vec3>() / RAYS as f32
        };
        self.scattered = self.samples.smooth(self.samples.all.par_iter().map(gathered).collect());
    }

    /// The finished light of each sample, with the share of it that the sun reaches last.
    pub fn on_surfaces(&self) -> Vec<Vec4> {
        let all = &self.samples.all;
        let openness = self.samples.smooth(all.iter().map(|it| Vec3::X * it.openness).collect());
        let scattered = self.samples.smooth(self.scattered.clone());
        let finished = |(index, sample): (usize, &Sample)| {
            let light = self.direct[index] + scattered[index] + least(sample.normal);
            let shade = 1.0 - CORNER_SHADE * (1.0 - openness[index].x);
            (light * shade * self.exposure).extend(self.sunlit[index])
        };
        self.samples.seal(all.par_iter().enumerate().map(finished).collect())
    }

    /// The finished light for each facing at a point in the air, given what is `scattered` to it.
    pub fn in_air(&self, place: Vec3, scattered: [Vec3; 6]) -> [Vec4; 6] {
        let mut sides = scattered;
        let mut add = |light: Vec3, way: Vec3| {
            for (side, facing) in sides.iter_mut().zip(FACINGS) {
                *side += light * (0.35 + 0.65 * facing.dot(way)).max(0.08);
            }
        };
        for (lamps, scale) in &self.lamps {
            lamps.each_at(self.tracer, place, Vec3::ZERO, |light, way| add(light * *scale, way));
        }
        self.other_suns_at(place).for_each(|sun| add(sun.colour, sun.towards));
        let sun = self.sun_at(place, Vec3::ZERO);
        let light = |side: usize| sides[side] + least(FACINGS[side]) * LEAST_IN_AIR;
        std::array::from_fn(|side| (light(side) * self.exposure).extend(sun))
    }
}
