//! Reading the text files that people write, with errors that show the line at fault, and changing
//! them without disturbing the rest of their text.

mod encoding;
mod page;
mod ranges;
mod rewrite;
mod source;
mod syntax;
mod tokens;

pub use encoding::decode_text;
pub use ranges::{RangeFault, out_of_range};
pub use source::{FileError, MAX_FILE_BYTES, Source, did_you_mean};
