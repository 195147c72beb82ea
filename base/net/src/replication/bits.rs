//! Numbers packed into as few bits as their size needs.

use super::MAX_WORDS;
use std::ops::Range;

/// Differences below 2 to this power take the shortest code.
const DELTA_ORDER: u32 = 4;

/// Maps 0, -1, 1, -2 and so on to 0, 1, 2, 3, so that a small change either way is a small number.
pub(super) fn zigzag(change: i32) -> u32 {
    ((change << 1) ^ (change >> 31)) as u32
}

pub(super) fn unzigzag(number: u32) -> i32 {
    (number >> 1) as i32 ^ -((number & 1) as i32)
}

/// Packs numbers into a stream of bits, which a [`BitReader`] reads back in the same order.
#[derive(Clone, Debug, Default)]
pub struct BitWriter {
    /// The bits in blocks of 32, the first in the lowest place.
    blocks: Vec<u32>,
    /// The bits after the last whole block.
    rest: u64,
    length: usize,
}

impl BitWriter {
    /// The number of bits written so far.
    pub(super) fn bit_count(&self) -> usize {
        self.length
    }

    pub(super) fn reserve(&mut self, more_bits: usize) {
        self.blocks.reserve(more_bits / 32 + 2);
    }

    /// Returns the bits as bytes, with the last byte filled up with zeros.
    pub fn into_bytes(mut self) -> Vec<u8> {
        self.blocks.push(self.rest as u32);
        let mut bytes: Vec<u8> = self.blocks.into_iter().flat_map(u32::to_le_bytes).collect();
        bytes.truncate(self.length.div_ceil(8));
        bytes
    }

    /// Writes the low `count` bits of `value`, at most 32.
    #[inline]
    pub fn bits(&mut self, value: u32, count: u32) {
        let used = self.length as u32 % 32;
        self.rest |= (u64::from(value) & ((1 << count) - 1)) << used;
        self.length += count as usize;
        if used + count >= 32 {
            self.blocks.push(self.rest as u32);
            self.rest >>= 32;
        }
    }

    /// Writes a stretch of the bits that `source` holds.
    pub(super) fn copy(&mut self, source: &Self, stretch: Range<usize>) {
        let block = |index: usize| source.blocks.get(index).map_or(source.rest, |&it| it.into());
        for start in stretch.clone().step_by(32) {
            let joined = block(start / 32) | block(start / 32 + 1) << 32;
            self.bits((joined >> (start % 32)) as u32, (stretch.end - start).min(32) as u32);
        }
    }

    /// Writes one bit.
    pub fn flag(&mut self, value: bool) {
        self.bits(value.into(), 1);
    }

    /// Writes `value` in an exponential Golomb code. A small number takes `order + 1` bits, and
    /// each doubling takes two more.
    #[inline]
    pub fn number(&mut self, value: u32, order: u32) {
        let shifted = u64::from(value) + (1 << order);
        let width = shifted.ilog2();
        let zeros = width - order;
        if zeros + width < 32 {
            return self.bits(((shifted as u32) << 1 | 1) << zeros, zeros + 1 + width);
        }
        self.bits(0, zeros);
        self.flag(true);
        self.bits(shifted as u32, width);
    }

    /// Writes the length of `bytes`, and then the bytes. Most of a message's are zero or small.
    pub fn bytes(&mut self, bytes: &[u8]) {
        self.number(bytes.len() as u32, 3);
        for &byte in bytes {
            // One flag says that it is not zero, and the next that it needs all of its bits.
            let (flags, count) = match byte {
                0 => (0b00, 1),
                1..16 => (0b01, 6),
                16.. => (0b11, 10),
            };
            self.bits(u32::from(byte) << 2 | flags, count);
        }
    }

    /// Writes `words` as differences from `baseline`. A word that is the same takes one bit.
    pub fn delta(&mut self, words: &[i32], baseline: &[i32]) {
        self.flag(words.len() != baseline.len());
        if words.len() != baseline.len() {
            self.number(words.len() as u32, 2);
        }
        for (index, word) in words.iter().enumerate() {
            let change = word.wrapping_sub(baseline.get(index).copied().unwrap_or(0));
            self.flag(change != 0);
            if change != 0 {
                self.number(zigzag(change) - 1, DELTA_ORDER);
            }
        }
    }
}

/// Reads what a [`BitWriter`] wrote. Every method returns `None` if the data is cut short or out of
/// range.
#[derive(Clone, Debug)]
pub struct BitReader<'a> {
    bytes: &'a [u8],
    position: usize,
}

impl<'a> BitReader<'a> {
    /// Starts to read at the first bit of `bytes`.
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, position: 0 }
    }

    /// Reads `count` bits, at most 32.
    pub fn bits(&mut self, count: u32) -> Option<u32> {
        let end = self.position + count as usize;
        let covering = self.bytes.get(self.position / 8..end.div_ceil(8))?;
        let joined = covering.iter().rev().fold(0, |joined, &byte| joined << 8 | u64::from(byte));
        let value = (joined >> (self.position % 8)) & ((1 << count) - 1);
        self.position = end;
        Some(value as u32)
    }

    /// Reads one bit.
    pub fn flag(&mut self) -> Option<bool> {
        Some(self.bits(1)? == 1)
    }

    /// Reads what [`BitWriter::number`] wrote with the same `order`.
    pub fn number(&mut self, order: u32) -> Option<u32> {
        let mut width = order;
        while !self.flag()? {
            width = Some(width + 1).filter(|&width| width <= 32)?;
        }
        u32::try_from((1 << width | u64::from(self.bits(width)?)) - (1 << order)).ok()
    }

    /// Reads what [`BitWriter::bytes`] wrote.
    pub fn bytes(&mut self) -> Option<Vec<u8>> {
        let length = self.number(3)?;
        let mut byte = || {
            let width = if !self.flag()? {
                0
            } else if self.flag()? {
                8
            } else {
                4
            };
            Some(self.bits(width)? as u8)
        };
        (0..length).map(|_| byte()).collect()
    }

    /// Reads what [`BitWriter::delta`] wrote against the same `baseline`.
    pub fn delta(&mut self, baseline: &[i32]) -> Option<Vec<i32>> {
        let length = if self.flag()? { self.number(2)? as usize } else { baseline.len() };
        let word = |index: usize| {
            let number = if self.flag()? { self.number(DELTA_ORDER)?.checked_add(1)? } else { 0 };
            let change = unzigzag(number);
            Some(baseline.get(index).copied().unwrap_or(0).wrapping_add(change))
        };
        (length <= MAX_WORDS).then(|| (0..length).map(word).collect())?
    }
}
