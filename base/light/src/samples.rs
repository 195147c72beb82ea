//! Finds the surfaces that can be seen, and puts a sample on them for each node and facing.
//!
//! A sample is found by a ray from one that is already known, so none is buried in a wall or lies
//! outside a closed level. The same rays later carry the light from one sample to the next.

use crate::lattice::{FACINGS, GOLDEN, Lattice, NodeMap, axes_across, facing_of, sphere};
use crate::level::brightness;
use crate::tracer::{FAR, Hit, Tracer};
use glam::{IVec3, Vec3, Vec4, vec3};
use rayon::prelude::*;
use std::f32::consts::TAU;

pub const RAYS: usize = 14;
/// What a ray saw, if it was no sample.
pub const SKY: u32 = u32::MAX;
pub const UNKNOWN: u32 = u32::MAX - 1;
/// Each of 3 by 3 neighbours casts other rays, so that their mean has nine times as many.
const PATTERNS: usize = 9;
/// The metres by which a sample stays clear of every face.
pub const GAP_M: f32 = 0.04;
/// Faces within this many metres shade a corner.
const CORNER_M: f32 = 1.5;
/// A sample with less openness lies in a crack.
const CRACK: f32 = 0.14;
const BATCH: usize = 8192;

#[derive(Clone, Copy)]
pub struct Sample {
    pub node: IVec3,
    pub facing: usize,
    pub place: Vec3,
    pub normal: Vec3,
    pub surface: u32,
    /// A free point above `place`, from which low steps do not hide the neighbours.
    pub lookout: Vec3,
    /// From 0 in a crack to 1 in the open.
    pub openness: f32,
    /// About how far it is to the walls, in metres.
    pub room: f32,
    /// The index of the sample that each ray met, [`SKY`] or [`UNKNOWN`].
    pub seen: [u32; RAYS],
}

/// The next sample along a surface.
#[derive(Clone, Copy)]
pub enum Neighbour {
    None,
    Open(u32),
    /// A wall parts the two, and stands so that the other's light would show on this side of it.
    Leaking(u32),
}

pub struct Samples {
    pub lattice: Lattice,
    pub all: Vec<Sample>,
    /// For each sample: before and after it along one axis, and then along the other.
    pub neighbours: Vec<[Neighbour; 4]>,
    map: NodeMap,
}

/// A point on a face that has no sample yet.
#[derive(Clone, Copy)]
struct Find {
    node: IVec3,
    place: Vec3,
    hit: Hit,
}

/// What one sample's rays found. Each find has the number of its ray, if it carries light.
type Finds = Vec<(Option<usize>, Find)>;

/// Directions about +Z, denser where they count for more, for each pattern.
fn patterns() -> [[Vec3; RAYS]; PATTERNS] {
    std::array::from_fn(|pattern| {
        std::array::from_fn(|ray| {
            let index = (ray * PATTERNS + pattern) as f32;
            let share = (index + 0.5) / (RAYS * PATTERNS) as f32;
            let turn = ray as f32 * GOLDEN + (pattern * 4 % PATTERNS) as f32 / PATTERNS as f32;
            let (sin, cos) = (turn * TAU).sin_cos();
            vec3(cos * share.sqrt(), sin * share.sqrt(), (1.0 - share).sqrt())
        })
    })
}

impl Sample {
    /// Whether it lies in a narrow gap, as behind a sign. Its darkness must not show on the wall
    /// round the gap, so its neighbours stand in for it.
    pub fn is_in_crack(&self) -> bool {
        self.openness < CRACK
    }

    /// The step along the surface that moves `offset` as seen from the facing.
    pub fn along(&self, offset: Vec3) -> Vec3 {
        let facing = FACINGS[self.facing];
        offset - facing * offset.dot(self.normal) / facing.dot(self.normal)
    }

    /// The steps to the four nodes beside this one, in the order of [`Samples::neighbours`].
    fn steps(&self) -> [IVec3; 4] {
        let [one, other] = axes_across(self.facing).map(|axis| IVec3::AXES[axis]);
        [-one, one, -other, other]
    }
}

impl Samples {
    /// Spreads from `starts` until there is nothing more to see, or there are `most` samples.
    pub fn find(tracer: &Tracer, lattice: Lattice, starts: &[Vec3], most: usize) -> Self {
        let (all, neighbours, map) = Default::default();
        let mut samples = Self { lattice, all, neighbours, map };
        for &start in starts {
            for way in sphere(48) {
                if let Some(hit) = tracer.cast(start, way, FAR)
                    && let Err(find) = samples.look_up(start + way * hit.distance, hit)
                {
                    samples.add(find, most);
                }
            }
        }
        let (patterns, mut done) = (patterns(), 0);
        while done < samples.all.len() {
            let batch = &samples.all[done..samples.all.len().min(done + BATCH)];
            let explore = |&sample: &Sample| samples.explore(tracer, sample, &patterns);
            let explored: Vec<_> = batch.par_iter().with_min_len(32).map(explore).collect();
            for (mut sample, finds) in explored {
                for (ray, find) in finds {
                    let index = samples.add(find, most);
                    if let Some(ray) = ray {
                        sample.seen[ray] = index;
                    }
                }
                samples.all[done] = sample;
                done += 1;
            }
        }
        let neighbours =
            |sample: &Sample| sample.steps().map(|step| samples.neighbour(tracer, sample, step));
        samples.neighbours = samples.all.par_iter().map(neighbours).collect();
        samples
    }

    /// The sample that stands for a point of a face, or [`UNKNOWN`].
    pub fn at(&self, place: Vec3, hit: Hit) -> u32 {
        self.look_up(place, hit).unwrap_or(UNKNOWN)
    }

    fn look_up(&self, place: Vec3, hit: Hit) -> Result<u32, Find> {
        let Some(node) = self.lattice.node_near(place) else { return Ok(UNKNOWN) };
        self.map.get(node, facing_of(hit.normal)).ok_or(Find { node, place, hit })
    }

    fn add(&mut self, Find { node, place, hit }: Find, most: usize) -> u32 {
        let facing = facing_of(hit.normal);
        let known = self.map.get(node, facing);
        if known.is_some() || self.all.len() >= most {
            return known.unwrap_or(UNKNOWN);
        }
        self.map.insert(node, facing, self.all.len() as u32);
        self.all.push(Sample {
            node,
            facing,
            place,
            normal: hit.normal,
            surface: hit.surface,
            lookout: place,
            openness: 0.0,
            room: 0.0,
            seen: [SKY; RAYS],
        });
        self.all.len() as u32 - 1
    }

    /// Moves a sample from where a ray happened to find it to the foremost face in line with its
    /// node, or as near to that as it can get without passing through anything.
    fn settle(&self, tracer: &Tracer, sample: &mut Sample) {
        let (facing, spacing) = (FACINGS[sample.facing], self.lattice.spacing);
        let start = tracer.slide(sample.place, sample.place + sample.normal * GAP_M, GAP_M / 4.0);
        let to_node = self.lattice.place_of(sample.node) - start;
        let rise = (to_node.dot(facing) + spacing / 2.0).max(0.0) + GAP_M;
        let raised = tracer.slide(start, start + facing * rise, GAP_M);
        sample.lookout = tracer.slide(raised, raised + sample.along(to_node), GAP_M);
        match tracer.cast(sample.lookout, -facing, spacing + 3.0 * GAP_M) {
            Some(hit) if facing_of(hit.normal) == sample.facing => {
                sample.place = sample.lookout - facing * (hit.distance - GAP_M).max(0.0);
                sample.normal = hit.normal;
                sample.surface = hit.surface;
            }
            _ => sample.place = tracer.slide(start, start + sample.along(to_node), GAP_M),
        }
    }

    fn explore(
        &self,
        tracer: &Tracer,
        mut sample: Sample,
        patterns: &[[Vec3; RAYS]; PATTERNS],
    ) -> (Sample, Finds) {
        self.settle(tracer, &mut sample);
        let [u, v] = axes_across(sample.facing).map(|axis| sample.node[axis] as usize % 3);
        let (across, up) = sample.normal.any_orthonormal_pair();
        let mut finds = Finds::new();
        for (ray, way) in patterns[3 * u + v].iter().enumerate() {
            let way = across * way.x + up * way.y + sample.normal * way.z;
            let hit = tracer.cast(sample.place, way, FAR);
            let distance = hit.map_or(FAR, |hit| hit.distance);
            sample.openness += (distance / CORNER_M).min(1.0) / RAYS as f32;
            sample.room += distance.min(8.0) / RAYS as f32;
            match hit.map(|hit| self.look_up(sample.place + way * distance, hit)) {
                Some(Ok(index)) => sample.seen[ray] = index,
                Some(Err(find)) => finds.push((Some(ray), find)),
                None => {}
            }
        }
        // Open ground is seen from nowhere, so the samples also creep along their surface.
        let (facing, spacing) = (FACINGS[sample.facing], self.lattice.spacing);
        for step in sample.steps() {
            let beside = sample.lookout + sample.along(step.as_vec3() * spacing);
            if self.map.get(sample.node + step, sample.facing).is_none()
                && tracer.is_clear(sample.lookout, beside)
                && let Some(hit) = tracer.cast(beside, -facing, 2.0 * spacing)
                && let Err(find) = self.look_up(beside - facing * hit.distance, hit)
            {
                finds.push((None, find));
            }
        }
        (sample, finds)
    }

    fn neighbour(&self, tracer: &Tracer, sample: &Sample, step: IVec3) -> Neighbour {
        let facing = FACINGS[sample.facing].as_ivec3();
        let mut layers = [0, 1, -1].into_iter().map(|layer| sample.node + step + facing * layer);
        let Some(index) = layers.find_map(|node| self.map.get(node, sample.facing)) else {
            return Neighbour::None;
        };
        if sample.is_in_crack() || self.all[index as usize].is_in_crack() {
            return Neighbour::None;
        }
        let goal = self.all[index as usize].lookout;
        let reached = tracer.slide(sample.lookout, goal, 0.0);
        let past_node = (reached - self.lattice.place_of(sample.node)).dot(step.as_vec3());
        if reached == goal {
            Neighbour::Open(index)
        } else if past_node > 0.0 {
            Neighbour::Leaking(index)
        } else {
            Neighbour::None
        }
    }

    /// Gives each sample the mean of the 3 by 3 round it that no wall parts from it.
    pub fn smooth(&self, mut values: Vec<Vec3>) -> Vec<Vec3> {
        for axis in [0..2, 2..4] {
            let mean = |(neighbours, &own): (&[Neighbour; 4], &Vec3)| {
                let open = neighbours[axis.clone()].iter().filter_map(|it| match it {
                    Neighbour::Open(index) => Some(values[*index as usize]),
                    _ => None,
                });
                let (sum, count) =
                    open.fold((own, 1.0), |(sum, count), it| (sum + it, count + 1.0));
                sum / count
            };
            values = self.neighbours.par_iter().zip(&values).map(mean).collect();
        }
        values
    }

    /// Where a thin wall stands between two samples, dims the brighter and takes the sun off it. A
    /// dark line at the foot of a wall looks like its shade, but a bright one looks like a crack.
    pub fn seal(&self, light: Vec<Vec4>) -> Vec<Vec4> {
        let mut sealed = light.clone();
        for (own, neighbours) in light.iter().zip(&self.neighbours) {
            for neighbour in neighbours {
                if let Neighbour::Leaking(index) = neighbour {
                    let other = &mut sealed[*index as usize];
                    let most = 1.6 * brightness(own.truncate());
                    let dimming = most / brightness(other.truncate()).max(most).max(1e-6);
                    *other = (other.truncate() * dimming).extend(other.w.min(own.w));
                }
            }
        }
        sealed
    }
}
