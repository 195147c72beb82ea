//! Reading the text files that people write, with errors that show the line at fault, and changing
//! them without disturbing the rest of their text.

mod brackets;
mod encoding;
mod including;
mod mending;
mod names;
mod page;
mod ranges;
mod replacing;
mod rewrite;
mod slips;
mod source;
mod syntax;
mod tokens;

pub use encoding::{decode_text, resaved};
pub use including::included_path;
pub use mending::mended;
pub use names::{caseless_name, equal_but_for_case, normal_name};
pub use ranges::{RangeFault, out_of_range};
pub use replacing::Replacement;
pub use slips::{Slip, Token};
pub use source::{FileError, Included, MAX_FILE_BYTES, MAX_NESTING, Source, did_you_mean};
