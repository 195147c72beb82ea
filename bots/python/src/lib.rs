//! The native half of the Python package `ringer`. Settings cross as JSON, and arrays as the bytes of
//! 32-bit floats. `python/ringer/_native.pyi` declares it to Python.

mod actions;
mod batch;
mod demonstrations;
mod episode;
mod game;
mod picture;
mod plan;
mod reward;

use batch::Batch;
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{IntoPyDict, PyByteArray, PyDict, PyString};
use reward::PARTS;
use ringer_bots::learning::Layout;
use ringer_game::replay::Replay;
use ringer_game::{Error, Result};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

/// Runs `work` with the GIL released. A panic in it becomes an ordinary exception.
fn detached<T: Send>(python: Python, work: impl FnOnce() -> Result<T> + Send) -> PyResult<T> {
    let outcome = python.detach(|| ringer_game::crash::caught(work));
    let outcome =
        outcome.map_err(|cause| PyRuntimeError::new_err(format!("Ringer failed: {cause}")));
    outcome?.map_err(|error| PyValueError::new_err(error.to_string()))
}

fn parse<T: serde::de::DeserializeOwned>(json: &str) -> Result<T> {
    // A place in this JSON would mean nothing to the user, who never sees it.
    let value = serde_json::from_str(json).map_err(Error::new)?;
    serde_json::from_value(value).map_err(Error::new)
}

fn to_json(value: &impl serde::Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(Error::new)
}

type Array<'py> = Bound<'py, PyByteArray>;

fn array<'py>(python: Python<'py>, numbers: &[f32]) -> Array<'py> {
    let bytes: Vec<_> = numbers.iter().map(|number| number.to_ne_bytes()).collect();
    PyByteArray::new(python, bytes.as_flattened())
}

type Step<'py> = (Array<'py>, f32, bool, bool, Bound<'py, PyDict>);

/// Matches that are stepped together.
#[pyclass(frozen)]
struct Matches(Mutex<Batch>);

impl Matches {
    fn with<T: Send>(
        &self,
        python: Python,
        work: impl FnOnce(&mut Batch) -> Result<T> + Send,
    ) -> PyResult<T> {
        detached(python, || work(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner)))
    }
}

#[pymethods]
impl Matches {
    #[new]
    fn new(python: Python, settings: &str, count: usize, threads: usize) -> PyResult<Self> {
        detached(python, || Ok(Self(Mutex::new(Batch::load(parse(settings)?, count, threads)?))))
    }

    fn reset<'py>(&self, python: Python<'py>, seeds: Vec<Option<u64>>) -> PyResult<Array<'py>> {
        Ok(array(python, &self.with(python, |batch| batch.reset(&seeds))?))
    }

    fn step<'py>(&self, python: Python<'py>, actions: &[u8]) -> PyResult<Array<'py>> {
        let actions: Vec<_> =
            actions.as_chunks().0.iter().copied().map(f32::from_ne_bytes).collect();
        Ok(array(python, &self.with(python, |batch| batch.step(&actions))?))
    }

    /// As [`Self::step`] for one learner, with the results that Gymnasium wants. Making them here
    /// saves a tenth of a step's time.
    fn step_one<'py>(&self, python: Python<'py>, action: Vec<f32>) -> PyResult<Step<'py>> {
        static KEYS: PyOnceLock<[Py<PyString>; PARTS.len()]> = PyOnceLock::new();
        let keys = KEYS.get_or_init(python, || PARTS.map(|it| PyString::new(python, it).unbind()));
        let frame = self.with(python, |batch| batch.step(&action))?;
        let Some((observation, &[reward, ref shares @ .., terminated, truncated])) =
            frame.split_last_chunk::<{ PARTS.len() + 3 }>()
        else {
            return Err(PyValueError::new_err("there is no learner"));
        };
        let parts = keys.iter().zip(shares).into_py_dict(python)?;
        let info = [(intern!(python, "reward_parts"), parts)].into_py_dict(python)?;
        Ok((array(python, observation), reward, terminated > 0.0, truncated > 0.0, info))
    }

    fn report(&self, python: Python, index: usize) -> PyResult<String> {
        self.with(python, |batch| to_json(&batch.episode(index)?.simulation()?.report()))
    }

    fn percept(&self, python: Python, index: usize, learner: usize) -> PyResult<String> {
        self.with(python, |batch| to_json(&batch.episode(index)?.percept(learner)?))
    }

    fn render<'py>(&self, python: Python<'py>, index: usize) -> PyResult<Array<'py>> {
        Ok(PyByteArray::new(python, &self.with(python, |batch| batch.render(index))?))
    }

    fn save_replay(
        &self,
        python: Python,
        index: usize,
        file: PathBuf,
        previous: bool,
    ) -> PyResult<()> {
        self.with(python, |batch| batch.episode(index)?.save_replay(&file, previous))
    }
}

#[pyfunction]
fn describe(python: Python, mode: &str, data: Option<PathBuf>) -> PyResult<String> {
    detached(python, || to_json(&game::describe(&game::content(data.as_deref())?, mode)?))
}

#[pyfunction]
fn observation_names(python: Python, layout: &str) -> PyResult<Vec<String>> {
    detached(python, || {
        let layout: Layout = parse(layout)?;
        layout.check().map(|()| layout.names()).map_err(Error::new)
    })
}

#[pyfunction]
fn mode_of(python: Python, replay: PathBuf) -> PyResult<String> {
    detached(python, || Ok(Replay::read(&replay)?.header().mode.clone()))
}

/// Each player's name, whether they are a bot, their observations and their actions.
type Track<'py> = (String, bool, Array<'py>, Array<'py>);

#[pyfunction]
fn load<'py>(python: Python<'py>, replay: PathBuf, settings: &str) -> PyResult<Vec<Track<'py>>> {
    let tracks = detached(python, || demonstrations::load(&replay, &parse(settings)?))?;
    let array = |numbers: &[f32]| array(python, numbers);
    let tracks = tracks.into_iter();
    Ok(tracks.map(|it| (it.name, it.is_bot, array(&it.observations), array(&it.actions))).collect())
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add("MODES", Vec::from_iter(game::REGISTRY.modes().map(|mode| mode.name())))?;
    module.add("REWARD_PARTS", PARTS)?;
    module.add("PICTURE_SIZE", picture::SIZE)?;
    module.add_class::<Matches>()?;
    module.add_function(wrap_pyfunction!(describe, module)?)?;
    module.add_function(wrap_pyfunction!(observation_names, module)?)?;
    module.add_function(wrap_pyfunction!(mode_of, module)?)?;
    module.add_function(wrap_pyfunction!(load, module)?)
}
