//! A chart as a picture: laid out once for the debugger and for SVG, and written as Mermaid.

mod layout;
mod mermaid;
mod svg;

pub use layout::{Arrow, Diagram, Frame, Line, Role};
