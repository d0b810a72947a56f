//! `deepwarren._native`: the sim and `deepwarren-agent`, joined by the protocol's messages alone.

mod batch;
mod bot;
mod local;
mod play;
mod report;
mod setup;
mod table;

use deepwarren_agent::{Achievement, Element, Key, Task, action_names};
use pyo3::prelude::*;
use pythonize::pythonize;
use serde_json::json;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The spaces, tasks and achievements, as plain data.
#[pyfunction]
fn outline(py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
    let keys = Key::ALL.map(|key| {
        let (rows, columns) = key.shape();
        let dtype = match key.element() {
            Element::Id => "uint8",
            Element::Number => "float32",
            Element::Flag => "int8",
        };
        let shape: Vec<_> = rows.into_iter().chain([columns]).collect();
        json!({ "name": key, "dtype": dtype, "shape": shape, "columns": key.columns() })
    });
    let tasks = Task::all().iter().map(|task| {
        json!({
            "name": task.name,
            "about": task.about,
            "classes": task.classes,
            "max_rounds": task.max_rounds,
            "rewards": task.rewards,
        })
    });
    let outline = json!({
        "actions": action_names(),
        "keys": keys,
        "tasks": tasks.collect::<Vec<_>>(),
        "achievements": Achievement::ALL,
    });
    Ok(pythonize(py, &outline)?)
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::batch::Batch;
    #[pymodule_export]
    use super::bot::Bot;
    #[pymodule_export]
    use super::outline;
    #[pymodule_export]
    use super::play::Play;
}
