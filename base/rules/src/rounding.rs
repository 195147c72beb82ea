//! Rounding, which a tick does a dozen times for each player.

use glam::Vec3A;

/// Exactly [`f32::round`] of each axis. That is a call into the C library on the oldest 64-bit
/// processors, for which the game is built.
#[inline]
pub(crate) fn all_rounded(numbers: Vec3A) -> Vec3A {
    (numbers + Vec3A::splat(0.5_f32.next_down()).copysign(numbers)).trunc().copysign(numbers)
}

#[inline]
pub(crate) fn rounded(number: f32) -> f32 {
    all_rounded(Vec3A::splat(number)).x
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_gives_the_bits_that_the_library_gives() {
        let halves = (0..24).flat_map(|power| [0.5, -0.5].map(|half| (1 << power) as f32 + half));
        let edges = halves.flat_map(|it| [it.next_down(), it, it.next_up()]);
        let spread = (0..0x7f80_0000).step_by(4099).map(f32::from_bits);
        for number in edges.chain(spread).chain([f32::INFINITY]).flat_map(|it| [it, -it]) {
            assert_eq!(super::rounded(number).to_bits(), number.round().to_bits(), "{number}");
        }
    }
}
