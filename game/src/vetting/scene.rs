//! Walks the engine's two formats for scenes, materials and surfaces as its own readers do, but
//! without their recursion and without keeping anything.

use super::bytes::Rest;
use super::{DAMAGED, check_depth};
use fyrox::core::visitor::{Format, Visitor};

/// How many parts and fields the file has.
pub(super) fn parts_in(bytes: &[u8]) -> Result<u64, String> {
    match Visitor::detect_format_from_slice(bytes) {
        Format::Ascii => walk_text(Rest(bytes)),
        Format::Binary => walk_binary(Rest(bytes)),
        // The engine refuses it by itself.
        Format::Unknown => Ok(0),
    }
}

fn walk_text(mut rest: Rest) -> Result<u64, String> {
    let (mut parts, mut depth) = (0, 0);
    rest.until(b';')?;
    loop {
        rest.until(b'[')?;
        while !rest.passes(b']') {
            pass_text_field(&mut rest)?;
            parts += 1;
        }
        rest.until(b'{')?;
        parts += 1;
        depth += 1;
        check_depth(depth)?;
        while rest.passes(b'}') {
            depth -= 1;
            if depth == 0 {
                return Ok(parts);
            }
        }
    }
}

fn pass_text_field(rest: &mut Rest) -> Result<(), &'static str> {
    rest.until(b'<')?;
    let kind = rest.until(b':')?.trim_ascii_start().split(u8::is_ascii_whitespace).next();
    if kind == Some(b"str") {
        rest.until(b'"')?;
        // A quote ends the text unless a backslash comes before it.
        while rest.until(b'"')?.ends_with(b"\\") {}
    }
    rest.until(b'>').map(drop)
}

fn walk_binary(mut rest: Rest) -> Result<u64, String> {
    rest.take(8)?;
    // Each part that is open has the number of its children that are still to come.
    let (mut parts, mut open) = (0, vec![1]);
    while let Some(left) = open.pop() {
        if left == 0 {
            continue;
        }
        rest.counted(4)?;
        let fields = rest.number(4)?;
        (0..fields).try_for_each(|_| pass_binary_field(&mut rest))?;
        parts += fields + 1;
        open.extend([left - 1, rest.number(4)?]);
        check_depth(open.len())?;
    }
    Ok(parts)
}

fn pass_binary_field(rest: &mut Rest) -> Result<(), &'static str> {
    rest.counted(4)?;
    let size = match rest.number(1)? {
        kind @ 1..=8 => 1 << ((kind - 1) / 2),
        15 => 1,
        9 => 4,
        10 | 17 | 20 => 8,
        11 => 12,
        12 | 18 | 19 | 22 => 16,
        16 => 36,
        13 => 64,
        // These are vectors of two to four numbers: first of doubles, and then of each integer.
        kind @ 23..=25 => 8 * (kind - 21),
        kind @ 26..=49 => (2 + (kind - 26) % 3) << ((kind - 26) / 6),
        14 | 50 => rest.number(4)?,
        21 => rest.take(5).and_then(|_| rest.number(8))?,
        _ => return Err(DAMAGED),
    };
    rest.take(size).map(drop)
}
