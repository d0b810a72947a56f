//! Steps many tables, and writes what their heroes observe straight into NumPy's arrays.

use deepwarren_agent::{Cells, Element, Ending, Hero, Key};
use numpy::ndarray::ArrayView2;
use numpy::{PyArray1, PyArrayDyn, PyArrayMethods, PyReadwriteArrayDyn, ToPyArray};
use pyo3::prelude::*;

use crate::setup::{Fields, Setup};
use crate::table::Table;

/// What a step gives one hero, beside its observation.
pub struct Report {
    pub reward: f64,
    pub terminated: bool,
    pub truncated: bool,
    pub illegal: bool,
    pub depth: u32,
    pub round: u64,
    pub ending: Option<Box<Ending>>,
}

impl Report {
    pub fn of(table: &mut Table, setup: &Setup, nth: usize) -> anyhow::Result<Self> {
        let ((terminated, truncated), episode) = (table.ends(setup)?, table.episode_mut()?);
        let hero = &episode.heroes[nth];
        let (illegal, depth, round) = (hero.is_illegal(), hero.depth(), hero.round());
        let ending = episode.ending(nth).map(Box::new);
        Ok(Self { reward: episode.pay(nth), terminated, truncated, illegal, depth, round, ending })
    }
}

/// With `numbers`, one for each hero, it first steps each table, or restarts one that is over.
pub fn step_all(
    tables: &mut [Table],
    setup: &Setup,
    numbers: Option<&[usize]>,
    mut cells: Vec<Cells>,
) -> anyhow::Result<Vec<Report>> {
    let (heroes, keys) = (setup.options.heroes, &setup.options.keys);
    let share = tables.len().div_ceil(setup.options.threads);
    let mut shares = tables.chunks_mut(share).enumerate().map(|(nth, tables)| {
        let count = tables.len() * heroes;
        let numbers = numbers.map(|it| &it[nth * share * heroes..][..count]);
        let cells = cells.iter_mut().zip(keys).map(|(cells, key)| cells.take(count * key.size()));
        let cells = cells.collect();
        move || step_share(tables, setup, numbers, cells)
    });
    // Threads that last only for the step leave nothing behind for a fork to break.
    std::thread::scope(|scope| {
        let own = shares.next().expect("there is a table");
        let others: Vec<_> = shares.map(|share| scope.spawn(share)).collect();
        let mut reports = own()?;
        for other in others {
            reports.extend(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
        }
        Ok(reports)
    })
}

fn step_share(
    tables: &mut [Table],
    setup: &Setup,
    numbers: Option<&[usize]>,
    mut cells: Vec<Cells>,
) -> anyhow::Result<Vec<Report>> {
    let (heroes, keys) = (setup.options.heroes, &setup.options.keys);
    let sizes: Vec<_> = keys.iter().map(|key| key.size()).collect();
    let mut reports = Vec::with_capacity(tables.len() * heroes);
    for (nth, table) in tables.iter_mut().enumerate() {
        match (numbers, table.ends(setup)?) {
            (None, _) => {}
            (Some(numbers), (false, false)) => table.step(&numbers[nth * heroes..][..heroes])?,
            (Some(_), _) => table.start(setup, table.next_seed().unwrap_or(0), Fields::new())?,
        }
        for hero in 0..heroes {
            reports.push(Report::of(table, setup, hero)?);
            let hero = &table.episode()?.heroes[hero];
            for ((cells, &key), &size) in cells.iter_mut().zip(keys).zip(&sizes) {
                hero.observe(key, cells.take(size));
            }
        }
    }
    Ok(reports)
}

/// A fresh array for one key of many observations.
pub enum Column<'py> {
    Ids(PyReadwriteArrayDyn<'py, u8>),
    Numbers(PyReadwriteArrayDyn<'py, f32>),
    Flags(PyReadwriteArrayDyn<'py, i8>),
}

impl<'py> Column<'py> {
    pub fn new(py: Python<'py>, key: Key, count: usize) -> Self {
        let (rows, columns) = key.shape();
        let shape: Vec<_> = [count].into_iter().chain(rows).chain([columns]).collect();
        match key.element() {
            Element::Id => Self::Ids(PyArrayDyn::zeros(py, shape, false).into_readwrite()),
            Element::Number => Self::Numbers(PyArrayDyn::zeros(py, shape, false).into_readwrite()),
            Element::Flag => Self::Flags(PyArrayDyn::zeros(py, shape, false).into_readwrite()),
        }
    }

    pub fn cells(&mut self) -> PyResult<Cells<'_>> {
        Ok(match self {
            Self::Ids(array) => Cells::Ids(array.as_slice_mut()?),
            Self::Numbers(array) => Cells::Numbers(array.as_slice_mut()?),
            Self::Flags(array) => Cells::Flags(array.as_slice_mut()?),
        })
    }

    pub fn array(&self) -> &Bound<'py, PyAny> {
        match self {
            Self::Ids(array) => array.as_any(),
            Self::Numbers(array) => array.as_any(),
            Self::Flags(array) => array.as_any(),
        }
    }
}

/// One key of one hero's observation. Copying so little is quicker than borrowing NumPy's memory.
pub fn observe_one<'py>(py: Python<'py>, hero: &Hero, key: Key) -> Bound<'py, PyAny> {
    fn array<'py, T: numpy::Element + Copy + Default>(
        py: Python<'py>,
        key: Key,
        write: impl FnOnce(&mut [T]),
    ) -> Bound<'py, PyAny> {
        let mut cells = vec![T::default(); key.size()];
        write(&mut cells);
        match key.shape() {
            (None, _) => PyArray1::from_slice(py, &cells).into_any(),
            (Some(rows), columns) => {
                let table = ArrayView2::from_shape((rows, columns), &cells);
                table.expect("that is its size").to_pyarray(py).into_any()
            }
        }
    }
    match key.element() {
        Element::Id => array(py, key, |cells| hero.observe(key, Cells::Ids(cells))),
        Element::Number => array(py, key, |cells| hero.observe(key, Cells::Numbers(cells))),
        Element::Flag => array(py, key, |cells| hero.observe(key, Cells::Flags(cells))),
    }
}
