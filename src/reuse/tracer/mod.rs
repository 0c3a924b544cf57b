//! Finds out, for a history, what each test and each verdict of one run depends on.
//!
//! Every method of the program reports that it runs, and the JDK reports files, variables and
//! reflection: in the unmutated passes, and in every run that has a mutant on.

mod cases;
mod closure;
mod index;
mod input;
mod log;
mod outside;
mod sharing;
mod trials;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, Weak};

use anyhow::Result;
pub use cases::Case;
use cases::Unmutated;
use closure::Initialisers;
pub use index::Index;
pub use input::{Input, Seen};
use outside::Outside;
pub use trials::Basis;
use trials::Trials;

use crate::jvm::instrument;
use crate::jvm::trace::{Footprint, InputId, Log, WorkerTracer};
use crate::options::RunOptions;
use crate::reuse::inputs::BaseFolders;
use crate::run::{Job, Tracing};
use crate::storage::Digest;
use crate::verdict::outcome::Outcome;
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
    initialisers: Initialisers,
    common: BTreeSet<InputId>,
    unmutated: Unmutated,
    trials: HashMap<usize, Trials>,
    traces: Option<Traces>,
}

impl<'a> Tracer<'a> {
    pub fn new(index: &'a Index<'a>, options: &RunOptions, places: &'a BaseFolders) -> Self {
        Self {
            index,
            forms: Mutex::default(),
            state: Mutex::new(TraceState {
                index,
                outside: Outside::new(index, options, places),
                initialisers: Initialisers::default(),
                common: BTreeSet::new(),
                unmutated: Unmutated::default(),
                trials: HashMap::new(),
                traces: None,
            }),
        }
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

    fn changing(&self, real_path: &Path, is_unmutated: bool) -> Footprint {
        Footprint {
            changed_files: Vec::from_iter(self.state().outside.changing(real_path, is_unmutated)),
            ..Footprint::default()
        }
    }
}

impl Tracing for Tracer<'_> {
    fn add_passes(&self, passes: &Passes) {
        self.state().add_passes(passes);
    }

    fn add_profile(&self, profile: &Profile) {
        self.state().add_profile(profile);
    }

    fn add_trial(&self, trial: &Trial, seen: (&Observation, &Recording), profile: &Profile) {
        if !trial.mutants.is_empty() {
            self.state().add_trial(trial, seen, profile);
        }
    }

    fn finish(&self, job: &Job, profile: &Profile, knowledge: &Knowledge, outcome: &Outcome) {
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
        let (inputs, passing): (_, HashSet<_>) = state.outside.finish();
        let is_lasting = |id: &InputId| !passing.contains(id);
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
            cases: state.cases(
                (profile, knowledge),
                job.test_classes,
                with_columns,
                is_lasting,
            ),
            common: state.common.iter().copied().filter(is_lasting).collect(),
            case_of: (tree
                .nodes()
                .map(|node| (tree[node].name.clone(), case_of(node))))
            .collect(),
            columns: columns.collect(),
            inputs,
            bases,
        });
    }
}
