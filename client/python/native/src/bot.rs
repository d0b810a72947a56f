//! A built-in bot, which plays one hero of a batch.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::batch::Batch;
use crate::play::Play;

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
