//! Picking a few out of many, as each player does with all the others in every tick.

/// The most items that [`sift`] takes.
pub const SIEVE: usize = u64::BITS as usize;

/// Those of at most [`SIEVE`] `items` for which `holds` is true, in order. It tests them all at once,
/// since the processor would mispredict a branch for each. `holds` should not branch either.
#[inline]
pub fn sift<T, F: Fn(&T) -> bool>(items: &[T], holds: F) -> Sifted<'_, T> {
    debug_assert!(items.len() <= SIEVE);
    Sifted { items, chosen: items.iter().rfold(0, |bits, item| bits << 1 | u64::from(holds(item))) }
}

/// What [`sift`] has kept.
pub struct Sifted<'a, T> {
    items: &'a [T],
    chosen: u64,
}

impl<'a, T> Iterator for Sifted<'a, T> {
    type Item = &'a T;

    #[inline]
    fn next(&mut self) -> Option<&'a T> {
        let item = self.items.get(self.chosen.trailing_zeros() as usize)?;
        self.chosen &= self.chosen - 1;
        Some(item)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_keeps_what_a_filter_keeps() {
        for count in [0, 1, 63, 64] {
            let (items, holds) = (Vec::from_iter(0..count), |it: &u32| it.is_multiple_of(7));
            assert!(super::sift(&items, holds).eq(items.iter().filter(|it| holds(it))));
        }
    }
}
