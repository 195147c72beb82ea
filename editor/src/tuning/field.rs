//! What one row of a form shows and edits.

#[derive(Clone, Debug, PartialEq)]
pub enum Field {
    /// What is inside, in short.
    Summary(String),
    List,
    Flag(bool),
    Number {
        value: f64,
        min: f64,
        max: f64,
        step: f64,
        decimals: usize,
    },
    /// The value of a parameter.
    Slider {
        value: f32,
        min: f32,
        max: f32,
        step: f32,
        decimals: usize,
    },
    Text(String),
    /// Each option has a name and a meaning.
    Choice {
        options: Vec<(String, String)>,
        chosen: usize,
    },
}
