//! The dungeons of one environment, as Python calls them. `_native.pyi` describes each method.

use std::sync::Arc;

use deepwarren_agent::{ACTIONS, Book, Hero, PICTURE, rules_prompt};
use numpy::{PyArray1, PyArray2, PyArray3, PyArrayMethods, PyReadonlyArray1};
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple, PyType};
use pyo3::{import_exception, intern};
use pythonize::pythonize;
use serde::{Deserialize, Serialize};

use crate::play::Play;
use crate::report::{self, Column, Report};
use crate::setup::{self, Options, Setup};
use crate::table::{NoEpisode, Saved, Table};

import_exception!(gymnasium.error, InvalidAction);
import_exception!(gymnasium.error, ResetNeeded);

const MOST_DUNGEONS: usize = 1 << 16;

impl From<NoEpisode> for PyErr {
    fn from(error: NoEpisode) -> Self {
        ResetNeeded::new_err(error.to_string())
    }
}

fn raise(error: impl Into<anyhow::Error>) -> PyErr {
    let error = error.into().downcast::<NoEpisode>();
    error.map_or_else(|other| PyValueError::new_err(format!("{other:#}")), PyErr::from)
}

fn from_json<T: serde::de::DeserializeOwned>(json: &[u8]) -> PyResult<T> {
    serde_json::from_slice(json).map_err(raise)
}

fn number(action: i64) -> PyResult<usize> {
    usize::try_from(action).ok().filter(|&it| it < ACTIONS).ok_or_else(|| {
        InvalidAction::new_err(format!("an action is from 0 to {}, not {action}", ACTIONS - 1))
    })
}

/// What a pickle holds beside the options.
#[derive(Serialize, Deserialize)]
struct State {
    /// One that came from files, which may be gone or changed.
    pack: Option<String>,
    tables: Vec<Saved>,
}

#[pyclass(module = "deepwarren._native")]
pub struct Batch {
    setup: Setup,
    tables: Vec<Table>,
    /// Those of the keys, made once.
    names: Arc<[Py<PyString>]>,
}

impl Batch {
    /// Heroes are numbered through the tables in turn.
    pub fn hero(&self, hero: usize) -> PyResult<&Hero> {
        let heroes = self.setup.options.heroes;
        Ok(&self.table(hero / heroes)?.episode()?.heroes[hero % heroes])
    }

    fn hero_mut(&mut self, hero: usize) -> PyResult<&mut Hero> {
        let heroes = self.setup.options.heroes;
        Ok(&mut self.table_mut(hero / heroes)?.episode_mut()?.heroes[hero % heroes])
    }

    fn table(&self, nth: usize) -> PyResult<&Table> {
        self.tables.get(nth).ok_or_else(|| PyIndexError::new_err(nth))
    }

    fn table_mut(&mut self, nth: usize) -> PyResult<&mut Table> {
        self.tables.get_mut(nth).ok_or_else(|| PyIndexError::new_err(nth))
    }

    fn count_heroes(&self) -> usize {
        self.tables.len() * self.setup.options.heroes
    }
}

#[pymethods]
impl Batch {
    #[new]
    #[pyo3(signature = (options, count, state = None))]
    fn new(py: Python, options: &[u8], count: usize, state: Option<&[u8]>) -> PyResult<Self> {
        if !(1..=MOST_DUNGEONS).contains(&count) {
            return Err(PyValueError::new_err(format!(
                "num_envs must be from 1 to {MOST_DUNGEONS}"
            )));
        }
        let options: Options = setup::read(from_json(options)?).map_err(raise)?;
        let state: Option<State> = state.map(from_json).transpose()?;
        let stored = state.as_ref().and_then(|it| it.pack.as_deref());
        let setup = Setup::new(options, stored).map_err(raise)?;
        let tables = match state {
            Some(state) => state.tables.into_iter().map(|it| Table::restore(&setup, it)).collect(),
            // A trial, so that a bad map or class is refused now and not at the first reset.
            None if setup.pack.is_some() => (Table::default().start(&setup, 0, Default::default()))
                .map(|()| vec![Table::default(); count]),
            None => Ok(vec![Table::default(); count]),
        };
        let names = setup.options.keys.iter().map(|key| PyString::intern(py, &key.name()).unbind());
        Ok(Self { tables: tables.map_err(raise)?, names: names.collect(), setup })
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyType>, Bound<'py, PyTuple>)> {
        let Setup { options, pack, .. } = &self.setup;
        let pack = pack.as_ref().filter(|_| setup::built_in(&options.pack).is_none());
        let tables = self.tables.iter().map(Table::save).collect();
        let state = serde_json::to_vec(&State { pack: pack.map(|it| it.stored().into()), tables });
        let options = serde_json::to_vec(options).map_err(raise)?;
        let arguments = (options, self.tables.len(), state.map_err(raise)?);
        Ok((py.get_type::<Self>(), arguments.into_pyobject(py)?))
    }

    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Self {
        let copy = |table: &Table| table.local().map(|_| table.clone()).unwrap_or_default();
        let tables = self.tables.iter().map(copy).collect();
        Self { setup: self.setup.clone(), tables, names: Arc::clone(&self.names) }
    }

    fn next_seed(&self, nth: usize) -> PyResult<Option<u64>> {
        Ok(self.table(nth)?.next_seed())
    }

    fn start(&mut self, py: Python, nth: usize, seed: u64, overrides: &[u8]) -> PyResult<()> {
        let (overrides, setup) = (from_json(overrides)?, &self.setup);
        let table = self.tables.get_mut(nth).ok_or_else(|| PyIndexError::new_err(nth))?;
        py.detach(|| table.start(setup, seed, overrides)).map_err(raise)
    }

    fn is_over(&self, nth: usize) -> PyResult<bool> {
        Ok(self.table(nth)?.ends(&self.setup)? != (false, false))
    }

    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: Option<PyReadonlyArray1<i64>>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let numbers = actions.map(|it| it.as_array().iter().map(|&it| number(it)).collect());
        let (numbers, count): (Option<Vec<_>>, _) = (numbers.transpose()?, self.count_heroes());
        if numbers.as_ref().is_some_and(|it| it.len() != count) {
            return Err(InvalidAction::new_err(format!("a step takes {count} actions")));
        }
        let Self { setup, tables, names } = self;
        let mut columns: Vec<_> =
            setup.options.keys.iter().map(|&it| Column::new(py, it, count)).collect();
        let cells = columns.iter_mut().map(Column::cells).collect::<PyResult<_>>()?;
        let reports = py.detach(|| report::step_all(tables, setup, numbers.as_deref(), cells));
        let (reports, observations) = (reports.map_err(raise)?, PyDict::new(py));
        names
            .iter()
            .zip(columns)
            .try_for_each(|(name, it)| observations.set_item(name, it.array()))?;
        let flags = |of: fn(&Report) -> bool| PyArray1::from_iter(py, reports.iter().map(of));
        let counts = |of: fn(&Report) -> i64| PyArray1::from_iter(py, reports.iter().map(of));
        let endings =
            reports.iter().enumerate().filter_map(|(nth, it)| Some((nth, it.ending.as_ref()?)));
        (
            observations,
            PyArray1::from_iter(py, reports.iter().map(|it| it.reward)),
            flags(|it| it.terminated),
            flags(|it| it.truncated),
            counts(|it| it.depth.into()),
            counts(|it| it.round as i64),
            flags(|it| it.illegal),
            pythonize(py, &endings.collect::<Vec<_>>())?,
        )
            .into_pyobject(py)
    }

    fn step_one<'py>(
        &mut self,
        py: Python<'py>,
        action: Option<i64>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let Self { setup, tables, names } = self;
        let table = &mut tables[0];
        if let Some(number) = action.map(number).transpose()? {
            if table.ends(setup)? != (false, false) {
                return Err(ResetNeeded::new_err("the episode is over; call reset()"));
            }
            table.step(&[number])?;
        }
        let (report, observation) = (Report::of(table, setup, 0).map_err(raise)?, PyDict::new(py));
        let hero = &table.episode()?.heroes[0];
        for (name, &key) in names.iter().zip(&setup.options.keys) {
            observation.set_item(name, report::observe_one(py, hero, key))?;
        }
        let info = match &report.ending {
            Some(ending) => pythonize(py, ending)?.cast_into()?,
            None => PyDict::new(py),
        };
        info.set_item(intern!(py, "depth"), report.depth)?;
        info.set_item(intern!(py, "round"), report.round)?;
        info.set_item(intern!(py, "illegal"), report.illegal)?;
        (observation, report.reward, report.terminated, report.truncated, info).into_pyobject(py)
    }

    fn masks<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<bool>>> {
        let mut masks = vec![false; self.count_heroes() * ACTIONS];
        for (nth, mask) in masks.chunks_mut(ACTIONS).enumerate() {
            self.hero(nth)?.write_mask(mask);
        }
        PyArray1::from_vec(py, masks).reshape([self.count_heroes(), ACTIONS])
    }

    fn redraw(&mut self, nth: usize, seed: &str) -> PyResult<()> {
        Ok(self.table_mut(nth)?.redraw(seed)?)
    }

    fn catalog<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize(py, &self.setup.book().map_err(raise)?.catalog)?)
    }

    fn take_messages<'py>(&mut self, py: Python<'py>, hero: usize) -> PyResult<Bound<'py, PyAny>> {
        // By way of JSON, so that they are just what a socket would give.
        let messages = serde_json::to_value(self.hero_mut(hero)?.take_messages()).map_err(raise)?;
        Ok(pythonize(py, &messages)?)
    }

    fn paint<'py>(&self, py: Python<'py>, hero: usize) -> PyResult<Bound<'py, PyArray3<u8>>> {
        PyArray1::from_vec(py, self.hero(hero)?.paint()).reshape([PICTURE[0], PICTURE[1], 3])
    }

    fn sketch(&self, hero: usize) -> PyResult<String> {
        Ok(self.hero(hero)?.sketch())
    }

    // For language agents and bots, which have one dungeon and are not held to the numbered actions.

    fn rules(&self, whole: bool) -> PyResult<String> {
        let catalog = &self.setup.book().map_err(raise)?.catalog;
        let own = self.setup.options.goal.as_ref().and_then(|goal| goal.in_words(catalog));
        let goal = own.as_deref().or(self.setup.task.map(|task| &*task.about));
        Ok(rules_prompt(catalog, goal, whole))
    }

    fn describe(&mut self, hero: usize) -> PyResult<String> {
        Ok(self.hero_mut(hero)?.describe())
    }

    fn interpret(&mut self, hero: usize, command: &str) -> PyResult<(Play, bool)> {
        let order = self.hero_mut(hero)?.interpret(command).map_err(PyValueError::new_err)?;
        Ok((Play(order.play), order.is_journey))
    }

    fn travel_on(&mut self, hero: usize) -> PyResult<Option<Play>> {
        Ok(self.hero_mut(hero)?.travel_on().map(Play))
    }

    fn refusal(&self, hero: usize, play: &Play) -> PyResult<Option<String>> {
        let local = self.tables[0].local()?;
        Ok(play
            .0
            .clone()
            .actions()
            .find_map(|it| local.refusal(hero, &it))
            .map(|it| it.to_string()))
    }

    fn act(&mut self, plays: Vec<Option<PyRef<Play>>>) -> PyResult<()> {
        Ok(self.tables[0].act(plays.into_iter().map(|it| Some(it?.0.clone())).collect())?)
    }

    // For dungeons on a server, whose messages Python carries.

    fn adopt(&mut self, legend: &[u8], catalog: &[u8]) -> PyResult<()> {
        self.setup.book = Some(Arc::new(Book::new(from_json(catalog)?, from_json(legend)?)));
        Ok(())
    }

    fn classes(&self) -> PyResult<Vec<String>> {
        self.setup.classes().map_err(raise)
    }

    fn request<'py>(
        &self,
        py: Python<'py>,
        seed: u64,
        overrides: &[u8],
    ) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize(py, &self.setup.request(seed, &from_json(overrides)?).map_err(raise)?)?)
    }

    fn learn(&mut self, hero: usize, message: &[u8]) -> PyResult<()> {
        self.hero_mut(hero)?.learn(from_json(message)?);
        Ok(())
    }

    fn begin(&mut self, nth: usize) -> PyResult<()> {
        self.table_mut(nth)?.episode_mut()?.begin();
        Ok(())
    }

    fn plays(&mut self, nth: usize, actions: Vec<i64>) -> PyResult<Vec<Option<Play>>> {
        let numbers: Vec<_> = actions.into_iter().map(number).collect::<PyResult<_>>()?;
        Ok(self.table_mut(nth)?.plays(&numbers)?.into_iter().map(|it| it.map(Play)).collect())
    }

    fn stands(&self, hero: usize) -> PyResult<bool> {
        Ok(self.hero(hero)?.stands())
    }

    fn did(&mut self, hero: usize, play: &Play) -> PyResult<()> {
        self.hero_mut(hero)?.did(&play.0.action);
        Ok(())
    }

    fn was_refused(&mut self, hero: usize) -> PyResult<()> {
        self.hero_mut(hero)?.was_refused();
        Ok(())
    }
}
