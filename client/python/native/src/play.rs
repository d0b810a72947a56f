//! What one hero is to do, as Python holds it: for a command, a built-in bot or a server.

use pyo3::prelude::*;
use pythonize::pythonize;

#[pyclass(frozen, module = "deepwarren._native")]
pub struct Play(pub deepwarren_agent::Play);

#[pymethods]
impl Play {
    #[getter]
    fn actions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize(py, &self.0.clone().actions().collect::<Vec<_>>())?)
    }

    #[getter]
    fn is_free(&self) -> bool {
        self.0.action.is_free()
    }
}
