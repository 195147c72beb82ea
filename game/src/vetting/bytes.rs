//! Walking through a file without believing any size in it.

use super::DAMAGED;

/// What is left of a file.
pub(super) struct Rest<'a>(pub &'a [u8]);

impl<'a> Rest<'a> {
    pub fn take(&mut self, count: u64) -> Result<&'a [u8], &'static str> {
        self.0.split_off(..usize::try_from(count).unwrap_or(usize::MAX)).ok_or(DAMAGED)
    }

    /// A little-endian number of `size` bytes.
    pub fn number(&mut self, size: u64) -> Result<u64, &'static str> {
        Ok(self.take(size)?.iter().rfold(0, |number, &byte| number << 8 | u64::from(byte)))
    }

    /// Bytes that follow their count, which has `size` bytes.
    pub fn counted(&mut self, size: u64) -> Result<&'a [u8], &'static str> {
        let count = self.number(size)?;
        self.take(count)
    }

    /// The bytes before the next `end`, which is passed too.
    pub fn until(&mut self, end: u8) -> Result<&'a [u8], &'static str> {
        let count = self.0.iter().position(|&byte| byte == end).ok_or(DAMAGED)?;
        Ok(&self.take(count as u64 + 1)?[..count])
    }

    /// Passes any white space, and then `byte` if that comes next.
    pub fn passes(&mut self, byte: u8) -> bool {
        self.0 = self.0.trim_ascii_start();
        self.0.strip_prefix(&[byte]).inspect(|rest| self.0 = rest).is_some()
    }
}
