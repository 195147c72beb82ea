//! Joins each hole in a region to the outline around it. rerecast leaves holes as contours of
//! their own, wound backwards, and then fails to triangulate them.

use glam::IVec2;
use rerecast::{Contour, ContourSet};

fn corners(contour: &Contour) -> Vec<IVec2> {
    contour.vertices.iter().map(|(at, _)| IVec2::new(at.x.into(), at.z.into())).collect()
}

fn edges(ring: &[IVec2]) -> impl Iterator<Item = (IVec2, IVec2)> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

/// Negative if `c` is on the inner side of an outline's edge from `a` to `b`.
fn side(a: IVec2, b: IVec2, c: IVec2) -> i32 {
    (b - a).perp_dot(c - a).signum()
}

fn is_hole(contour: &Contour) -> bool {
    edges(&corners(contour)).map(|(a, b)| i64::from(a.perp_dot(b))).sum::<i64>() > 0
}

/// Whether a line from corner `at` of `ring` towards `target` starts out over floor.
fn opens_towards(ring: &[IVec2], at: usize, target: IVec2) -> bool {
    let (before, corner, after) =
        (ring[(at + ring.len() - 1) % ring.len()], ring[at], ring[(at + 1) % ring.len()]);
    let inside = [side(before, corner, target) < 0, side(corner, after, target) < 0];
    if side(before, corner, after) <= 0 { inside[0] && inside[1] } else { inside[0] || inside[1] }
}

/// Whether two segments meet anywhere but at an end that they share.
fn meet((a, b): (IVec2, IVec2), (c, d): (IVec2, IVec2)) -> bool {
    let share_an_end = [a, b].iter().any(|end| *end == c || *end == d);
    let boxes_touch = a.min(b).cmple(c.max(d)).all() && c.min(d).cmple(a.max(b)).all();
    !share_an_end
        && boxes_touch
        && side(a, b, c) * side(a, b, d) <= 0
        && side(c, d, a) * side(c, d, b) <= 0
}

/// The shortest clear cut from `outline` to one of `holes`: that hole, and a corner of each.
fn shortest_cut(outline: &[IVec2], holes: &[Vec<IVec2>]) -> Option<(usize, usize, usize)> {
    let mut cuts = Vec::new();
    for (hole, ring) in holes.iter().enumerate() {
        cuts.extend(
            (0..outline.len()).flat_map(|from| (0..ring.len()).map(move |to| (hole, from, to))),
        );
    }
    cuts.sort_by_key(|&(hole, from, to)| outline[from].distance_squared(holes[hole][to]));
    cuts.into_iter().find(|&(hole, from, to)| {
        let cut = (outline[from], holes[hole][to]);
        let mut walls = edges(outline).chain(holes.iter().flat_map(|ring| edges(ring)));
        opens_towards(outline, from, cut.1)
            && opens_towards(&holes[hole], to, cut.0)
            && !walls.any(|wall| meet(cut, wall))
    })
}

pub(super) fn join_holes(set: &mut ContourSet) {
    let (mut holes, mut outlines): (Vec<_>, Vec<_>) = set.contours.drain(..).partition(is_hole);
    for outline in &mut outlines {
        let mut own: Vec<_> = holes.extract_if(.., |hole| hole.region == outline.region).collect();
        while let Some((hole, from, to)) =
            shortest_cut(&corners(outline), &own.iter().map(corners).collect::<Vec<_>>())
        {
            // Along the cut, once round the hole, and back.
            let ring = own.remove(hole).vertices;
            let detour =
                ring[to..].iter().chain(&ring[..=to]).copied().chain([outline.vertices[from]]);
            outline.vertices.splice(from + 1..from + 1, detour);
        }
    }
    set.contours = outlines;
}
