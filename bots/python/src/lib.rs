//! The native half of the Python package `ringer`.

use pyo3::prelude::*;

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("MODES", ringer_modes::registry().modes().count())
}
