//! Keeps effects from blinding: however many lie between the eye and the arena, it shows through.

use super::sprites::{Facing, Form, Sprite};
use glam::{Quat, Vec2, Vec3, vec2};

/// The optical depth that near and large sprites may add up to in the air, which lets 45% through,
/// and as marks on a surface.
const AIR_DEPTH: f32 = 0.8;
const MARK_DEPTH: f32 = 0.45;
/// The tangent of half the height of the usual view. Distances here are as they look in that.
const USUAL_LENS: f32 = 0.67;
/// Metres; a spark, flash or streak that is nearer looks no larger than it would from here.
const NEAREST_LIGHT: f32 = 3.0;
/// Metres between which smoke, fire and soot, which pile up, come to count as near.
const NEAR: (f32, f32) = (11.0, 7.0);
/// Radii, in half heights of the picture, between which any sprite comes to count as large.
const LARGE: (f32, f32) = (0.25, 0.45);
/// The lines of sight that are tested, each way from the middle of the picture.
const PROBES: (i8, i8) = (8, 5);

/// Where the picture is seen from.
#[derive(Clone, Copy)]
pub struct Eye {
    pub place: Vec3,
    pub turn: Quat,
    /// The tangents of half the picture's width and height.
    pub lens: Vec2,
}

/// Maps `value` to 0 at `from` and to 1 at `to`, and clamps it there.
fn ramp(value: f32, (from, to): (f32, f32)) -> f32 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}

impl Eye {
    /// The line of sight through a point of the picture, whose edges are at -1 and 1.
    pub(super) fn ray(&self, point: Vec2) -> Vec3 {
        self.turn * (point * self.lens).extend(1.0)
    }

    /// How far off a place looks, which through a scope is nearer than it is.
    fn seeming_distance(&self, place: Vec3) -> f32 {
        place.distance(self.place) * (self.lens.y / USUAL_LENS).min(1.0)
    }

    /// `sprite`, made smaller if it is a light that would be a blur from this close.
    pub(super) fn sharpened(&self, mut sprite: Sprite) -> Sprite {
        if matches!(sprite.form, Form::Glow | Form::Star) {
            let [middle, ..] = sprite.quad(self.place);
            let scale = (self.seeming_distance(middle) / NEAREST_LIGHT).min(1.0);
            sprite.radius *= scale;
            if let Facing::Along(stretch) = &mut sprite.facing {
                *stretch *= scale;
            }
        }
        sprite
    }

    /// Rates a sprite from 0 if it cannot block the view to 1 if it can.
    fn obstruction(&self, sprite: &Sprite) -> f32 {
        let nearest = match sprite.facing {
            // These mark the floor that a blow will cover, which a player must see as it is.
            Facing::Pointing(_) => return 0.0,
            Facing::Along(stretch) => {
                let share =
                    (self.place - sprite.place).dot(stretch) / stretch.length_squared().max(1e-6);
                sprite.place + stretch * share.clamp(0.0, 1.0)
            }
            Facing::Camera | Facing::Flat(_) => sprite.place,
        };
        let large =
            ramp(sprite.radius / (nearest.distance(self.place) * self.lens.y).max(1e-6), LARGE);
        let is_cloud = sprite.form == Form::Puff;
        if is_cloud { large.max(ramp(self.seeming_distance(nearest), NEAR)) } else { large }
    }

    /// Roughly the share of its opacity that the glow shader gives `sprite` along `ray`.
    pub(super) fn cover(&self, sprite: &Sprite, [middle, across, up]: [Vec3; 3], ray: Vec3) -> f32 {
        let normal = across.cross(up);
        let reach = (middle - self.place).dot(normal) / ray.dot(normal);
        if !(reach > 0.0 && reach.is_finite()) {
            return 0.0;
        }
        let met = self.place + ray * reach - middle;
        let at = vec2(met.dot(across) / across.length_squared(), met.dot(up) / up.length_squared());
        match sprite.form {
            Form::Beam | Form::Column if at.y.abs() > 1.0 => 0.0,
            Form::Beam | Form::Column => ramp(at.x.abs(), (1.0, 0.3)),
            Form::Ring => ramp((at.length() - 0.85).abs(), (0.2, 0.1)),
            _ => ramp(at.length(), (0.95, 0.55)),
        }
    }

    /// Thins the sprites that would hide too much. Marks on surfaces are weighed apart from what is
    /// in the air, or a flame would vanish in front of its own soot.
    pub(super) fn see_through(&self, sprites: &mut [Sprite]) {
        let (marks, airborne) = sprites
            .iter_mut()
            .map(|sprite| (self.obstruction(sprite), sprite))
            .filter(|(obstruction, _)| *obstruction > 0.0)
            .partition(|(_, sprite)| {
                matches!(sprite.facing, Facing::Flat(_)) && sprite.form != Form::Ring
            });
        self.thin(marks, MARK_DEPTH);
        self.thin(airborne, AIR_DEPTH);
    }

    fn thin(&self, sprites: Vec<(f32, &mut Sprite)>, deepest: f32) {
        let share = |step: i8, steps: i8| f32::from(step) / f32::from(steps);
        let row =
            |y| (-PROBES.0..=PROBES.0).map(move |x| vec2(share(x, PROBES.0), share(y, PROBES.1)));
        let rays: Vec<_> =
            (-PROBES.1..=PROBES.1).flat_map(row).map(|point| self.ray(point)).collect();
        let depth_of = |sprite: &Sprite| -(1.0 - sprite.colour.w.min(0.98)).ln();
        let (mut depths, mut covers) = (vec![0.0; rays.len()], Vec::new());
        for (obstruction, sprite) in &sprites {
            let (quad, depth) = (sprite.quad(self.place), obstruction * depth_of(sprite));
            for (&ray, total) in rays.iter().zip(&mut depths) {
                let cover = self.cover(sprite, quad, ray);
                *total += cover * depth;
                covers.push(cover);
            }
        }
        for ((obstruction, sprite), covers) in sprites.into_iter().zip(covers.chunks(rays.len())) {
            // The mean depth behind it leaves the fringe of a flame in sight, where the greatest would
            // not. One that slips between the lines counts as thin, so that it does not flicker.
            let behind: f32 = covers.iter().zip(&depths).map(|(cover, depth)| cover * depth).sum();
            let excess = behind / covers.iter().sum::<f32>().max(0.5) / deepest;
            let thinned = 1.0 - (-depth_of(sprite) / excess.max(1.0)).exp();
            sprite.colour.w += (thinned - sprite.colour.w) * obstruction;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Effects, Particle};
    use super::*;
    use fyrox::material::{Material, MaterialResource};
    use fyrox::scene::graph::Graph;
    use glam::{Vec4, vec3};

    const MUZZLE: Vec3 = vec3(-0.2, -0.2, 0.9);

    /// The share of the picture that is over three quarters hidden.
    fn hidden_share(eye: &Eye, sprites: &[Sprite]) -> f32 {
        let points = (0..40 * 24_u16)
            .map(|at| vec2(f32::from(at % 40) / 19.5, f32::from(at / 40) / 11.5) - 1.0);
        let is_hidden = |point: &Vec2| {
            let ray = eye.ray(*point);
            let clear = |it: &Sprite| 1.0 - it.colour.w * eye.cover(it, it.quad(eye.place), ray);
            sprites.iter().map(clear).product::<f32>() < 0.25
        };
        points.filter(is_hidden).count() as f32 / 960.0
    }

    /// The most that is hidden while `effect` happens ten times a second: as made, and as drawn.
    fn worst(zoom: f32, effect: impl Fn(&mut Effects)) -> (f32, f32) {
        let eye =
            Eye { place: Vec3::ZERO, turn: Quat::IDENTITY, lens: vec2(1.19, USUAL_LENS) * zoom };
        let material = MaterialResource::new_embedded(Material::standard());
        let (mut effects, mut worst) = (Effects::new(&mut Graph::new(), &material), (0.0, 0.0));
        for frame in 0..14 {
            effects.advance(0.05);
            if frame % 2 == 0 {
                effect(&mut effects);
            }
            let made: Vec<_> = effects.particles.iter().map(Particle::now).collect();
            effects.gather(&eye);
            worst = (
                hidden_share(&eye, &made).max(worst.0),
                hidden_share(&eye, &effects.frame).max(worst.1),
            );
        }
        worst
    }

    #[test]
    fn no_effect_hides_much_of_the_picture_from_close_up_or_through_a_scope() {
        let (wall, white) = (Vec3::Z * 0.45, Vec4::ONE);
        let cases = [
            ("a wall", worst(1.0, |it| it.impact(wall, Vec3::NEG_Z, white, false))),
            (
                "a wall in a scope",
                worst(0.25, |it| it.impact(Vec3::Z * 2.0, Vec3::NEG_Z, white, false)),
            ),
            ("a robot", worst(1.0, |it| it.strike(wall, Vec3::NEG_Z, white, false))),
            ("a blast", worst(1.0, |it| it.blast(Vec3::Z * 3.0, 2.5, white))),
            ("a flame", worst(1.0, |it| it.flame(MUZZLE, Vec3::Z * 2.0, Vec3::ZERO, white))),
            (
                "a flame in the face",
                worst(1.0, |it| it.flame(Vec3::Z * 4.0, Vec3::NEG_Z * 5.0, Vec3::ZERO, white)),
            ),
            ("soot", worst(1.0, |it| it.scorch(wall, Vec3::NEG_Z, 0.4))),
        ];
        assert!(cases.iter().all(|(_, (made, drawn))| *made > 0.06 && *drawn < 0.06), "{cases:?}");
    }

    #[test]
    fn a_far_blast_is_left_as_it_is() {
        let (made, drawn) = worst(1.0, |it| it.blast(Vec3::Z * 25.0, 2.5, Vec4::ONE));
        assert!(made > 0.0 && made == drawn, "{made} {drawn}");
    }
}
