//! Actions that are not among the numbered ones: a command's, or a built-in bot's.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pythonize::pythonize;

use crate::batch::Batch;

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

#[pyclass(module = "deepwarren._native")]
pub struct Bot(deepwarren_bot::Bot);

#[pymethods]
impl Bot {
    #[new]
    fn new(strategy: &str) -> PyResult<Self> {
        let strategy = strategy.parse::<deepwarren_bot::Strategy>();
        Ok(Self(deepwarren_bot::Bot::new(
            strategy.map_err(|it| PyValueError::new_err(it.to_string()))?,
        )))
    }

    fn choose(&mut self, batch: &Batch, hero: usize) -> PyResult<Option<Play>> {
        Ok(self.0.choose(batch.hero(hero)?.game()).map(|action| Play(action.into())))
    }
}
