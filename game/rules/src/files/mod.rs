//! Reading the text files that people write, with errors that show the line at fault.

mod encoding;
mod ranges;
mod source;

pub use encoding::decode_text;
pub use ranges::{RangeFault, out_of_range};
pub use source::{FileError, MAX_FILE_BYTES, Source, did_you_mean};
