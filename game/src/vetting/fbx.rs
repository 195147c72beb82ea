//! Walks a binary FBX file as the engine's reader does. One in text packs nothing, and is read
//! without recursion.

use super::bytes::Rest;
use super::{Allowance, DAMAGED, PART_BYTES, check_depth};
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;

/// What the engine needs for each number of an array.
const NUMBER_BYTES: u64 = 32;

struct Walk<'a> {
    rest: Rest<'a>,
    length: u64,
    /// The bytes of each of a node's three sizes.
    word: u64,
    allowance: &'a Allowance,
}

pub(super) fn vet(bytes: &[u8], allowance: &Allowance) -> Result<(), String> {
    if !bytes.starts_with(b"Kaydara FBX Binary") {
        return allowance.spend(bytes.len() as u64 * NUMBER_BYTES / 2);
    }
    let mut rest = Rest(bytes);
    let version = rest.take(23).and_then(|_| rest.number(4))?;
    let word = if version < 7500 { 4 } else { 8 };
    let mut walk = Walk { rest, length: bytes.len() as u64, word, allowance };
    while !walk.rest.0.is_empty() && walk.node(0)? {}
    Ok(())
}

impl Walk<'_> {
    fn position(&self) -> u64 {
        self.length - self.rest.0.len() as u64
    }

    /// Tells whether there was a node, and not the mark that ends the file.
    fn node(&mut self, depth: usize) -> Result<bool, String> {
        check_depth(depth)?;
        let end = self.rest.number(self.word)?;
        if end == 0 {
            return Ok(false);
        }
        let attributes = self.rest.number(self.word)?;
        self.rest.take(self.word)?;
        self.rest.counted(1)?;
        self.allowance.spend(PART_BYTES)?;
        (0..attributes).try_for_each(|_| self.attribute())?;
        if self.position() < end {
            let closing = 3 * self.word + 1;
            while self.position() < end.saturating_sub(closing) {
                if !self.node(depth + 1)? {
                    return Ok(false);
                }
            }
            self.rest.take(closing)?;
        }
        Ok(true)
    }

    fn attribute(&mut self) -> Result<(), String> {
        let kind = self.rest.number(1)? as u8;
        let size = match kind {
            b'C' | b'b' => 1,
            b'Y' => 2,
            b'I' | b'F' | b'i' | b'f' => 4,
            b'D' | b'L' | b'd' | b'l' => 8,
            b'S' | b'R' => self.rest.number(4)?,
            _ => return Err(DAMAGED.to_owned()),
        };
        if kind.is_ascii_uppercase() {
            self.rest.take(size)?;
            return self.allowance.spend(NUMBER_BYTES);
        }
        let (count, is_packed) = (self.rest.number(4)?, self.rest.number(4)? != 0);
        self.allowance.spend(PART_BYTES + count * NUMBER_BYTES)?;
        if is_packed {
            let most = (count * size) as usize + 1;
            decompress_to_vec_zlib_with_limit(self.rest.counted(4)?, most).map_err(|_| DAMAGED)?;
        } else {
            self.rest.take(4 + count * size)?;
        }
        Ok(())
    }
}
