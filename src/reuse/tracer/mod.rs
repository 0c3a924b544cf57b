//! Finds out what the tests and the verdicts of one run depend on.
//!
//! In every run the JDK reports the files and variables that tests look at, unmutated and with each
//! mutant on. For a history every method of the program reports too, and so does reflection, so
//! that each test and each verdict has inputs of its own.

mod blind;
mod cases;
mod closure;
mod index;
mod log;
mod outside;
mod sharing;
mod trials;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, Weak};

use anyhow::Result;
use blind::Blind;
pub use cases::Case;
use cases::Unmutated;
use closure::Initialisers;
pub use index::Index;
use outside::{Look, Outside};
pub use trials::Basis;
use trials::Trials;

use crate::jvm::instrument;
use crate::jvm::trace::{Footprint, InputId, Log, WorkerTracer};
use crate::options::RunOptions;
use crate::reuse::inputs::{Input, Seen, Surroundings};
use crate::run::{Job, Tracing};
use crate::storage::Digest;
use crate::verdict::outcome::{Outcome, Verdict};
use crate::verdict::profile::{Passes, Profile, Recording};
use crate::verdict::{Knowledge, Observation, Trial};

/// The probed, the metered and a switched form.
const FORMS_KEPT: usize = 3;

/// A form, and the same with the calls.
type TracedForm = (Weak<[u8]>, Arc<[u8]>);

pub struct Tracer<'a> {
    index: &'a Index<'a>,
    state: Mutex<TraceState<'a>>,
    forms: Mutex<HashMap<InputId, Vec<TracedForm>>>,
}

/// What a run that got past its baseline has shown.
pub struct Traces {
    pub inputs: Vec<Seen>,
    /// What every test depends on.
    pub common: BTreeSet<InputId>,
    pub cases: BTreeMap<Digest, Case>,
    /// By mutant.
    pub bases: Vec<Option<Basis>>,
    /// By the name of a test or a container, its case.
    pub case_of: HashMap<String, Digest>,
    /// By column of the kill matrix, its case and its place among that one's columns.
    pub columns: Vec<(Digest, u32)>,
}

struct TraceState<'a> {
    index: &'a Index<'a>,
    outside: Outside<'a>,
    blind: Blind,
    initialisers: Initialisers,
    common: BTreeSet<InputId>,
    unmutated: Unmutated,
    trials: HashMap<usize, Trials>,
    traces: Option<Traces>,
}

impl<'a> Tracer<'a> {
    /// `earlier` is what the run that this one resumes has looked at.
    pub fn new(
        index: &'a Index<'a>,
        (options, around): (&RunOptions, &'a Surroundings),
        earlier: &[Seen],
    ) -> Self {
        let mut outside = Outside::new(index, options, around);
        for seen in earlier {
            outside.id(seen.input.clone());
        }
        Self {
            index,
            forms: Mutex::default(),
            state: Mutex::new(TraceState {
                index,
                common: [outside.assume(Input::Machine)].into(),
                outside,
                blind: Blind::default(),
                initialisers: Initialisers::default(),
                unmutated: Unmutated::default(),
                trials: HashMap::new(),
                traces: None,
            }),
        }
    }

    /// The files and variables that tests have first looked at since the last call.
    pub fn take_new_inputs(&self) -> Vec<Seen> {
        self.state().outside.take_new()
    }

    /// Whether the verdict holds for as long as the classes and all those inputs stay the same.
    pub fn accounts_for(&self, mutant: usize, verdict: &Verdict) -> bool {
        !self.state().blind.affects(mutant, verdict)
    }

    pub fn into_traces(self) -> Option<Traces> {
        self.state().traces.take()
    }

    fn state(&self) -> MutexGuard<'_, TraceState<'a>> {
        self.state.lock().expect("tracing does not panic")
    }
}

impl WorkerTracer for Tracer<'_> {
    fn numbers(&self) -> usize {
        self.index.all_methods().end as usize
    }

    fn ignore(&self, scratch: &Path) {
        self.state().outside.ignore(scratch);
    }

    fn traced(&self, class: &str, form: Arc<[u8]>) -> Result<Arc<[u8]>> {
        let Some(class) = self.index.class(class) else {
            return Ok(form);
        };
        let methods = self.index.methods_of(class);
        let take_as_always_run = || self.state().common.extend(methods.clone().chain([class]));
        if form.is_empty() {
            take_as_always_run();
            return Ok(form);
        }
        let forms = || self.forms.lock().expect("tracing does not panic");
        let original = Arc::downgrade(&form);
        let is_same = |(known, _): &&TracedForm| known.ptr_eq(&original);
        if let Some((_, traced)) = forms().entry(class).or_default().iter().find(is_same) {
            return Ok(traced.clone());
        }
        let traced = instrument::traced(&form, class as usize, methods.start as usize)?;
        if !traced.is_complete {
            take_as_always_run();
        }
        let traced = Arc::<[u8]>::from(traced.bytes);
        let mut forms = forms();
        let known = forms.entry(class).or_default();
        known.insert(0, (original, traced.clone()));
        known.truncate(FORMS_KEPT);
        Ok(traced)
    }

    fn take_all_as_run(&self) {
        self.state().common.extend(0..self.index.all_methods().end);
    }

    fn read(&self, log: Log) -> Result<Footprint> {
        log::read(log, self.index, &mut self.state().outside)
    }

    fn connecting(&self) -> Footprint {
        let id = self
            .state()
            .outside
            .look(Look::Unseen, "a connection".into());
        Footprint {
            direct: Vec::from_iter(id),
            ..Footprint::default()
        }
    }

    fn changing(&self, real_path: &Path, is_unmutated: bool) -> Footprint {
        Footprint {
            changed_files: self.state().outside.changing(real_path, is_unmutated),
            ..Footprint::default()
        }
    }
}

impl Tracing for Tracer<'_> {
    fn add_passes(&self, passes: &Passes) {
        self.state().find_blind_tests(passes);
        if self.index.follows_code() {
            self.state().add_passes(passes);
        }
    }

    fn add_profile(&self, profile: &Profile) {
        if self.index.follows_code() {
            self.state().add_profile(profile);
        }
    }

    fn add_trial(&self, trial: &Trial, seen: (&Observation, &Recording), profile: &Profile) {
        self.state().find_blind_mutants(trial, seen.1);
        if self.index.follows_code() && !trial.mutants.is_empty() {
            self.state().add_trial(trial, seen, profile);
        }
    }

    fn finish(&self, job: &Job, profile: &Profile, knowledge: &Knowledge, outcome: &Outcome) {
        if !self.index.follows_code() {
            return;
        }
        let (state, tree) = (&mut *self.state(), &profile.tree);
        let keys = cases::keys(profile);
        let bases = outcome
            .verdicts
            .iter()
            .enumerate()
            .map(|(mutant, verdict)| {
                let sites = self.index.sites(&job.mutants[mutant]).collect();
                Some(state.basis((mutant, sites), verdict.as_ref()?, &keys))
            });
        let bases = bases.collect();
        let with_columns = job.options.judging.full_mutation_matrix;
        let case_of = |node| keys[profile.unit(node)];
        let mut sizes = HashMap::<_, u32>::new();
        let columns = (tree.tests_under(crate::verdict::profile::ROOT))
            .filter(|&test| with_columns && knowledge.may_kill(test, tree))
            .map(|test| {
                let size = sizes.entry(case_of(test)).or_default();
                (case_of(test), std::mem::replace(size, *size + 1))
            });
        state.traces = Some(Traces {
            cases: state.cases((profile, knowledge), job.test_classes, with_columns),
            common: state.common.clone(),
            case_of: (tree
                .nodes()
                .map(|node| (tree[node].name.clone(), case_of(node))))
            .collect(),
            columns: columns.collect(),
            inputs: state.outside.all(),
            bases,
        });
    }
}
