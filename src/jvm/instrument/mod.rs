//! Rewrites classes into the forms that workers run.
//!
//! | Form | Holds | Serves |
//! |---|---|---|
//! | metered | a tick before each backward jump, a mark before each use of a static field or of state outside the project | classes with no mutant under test |
//! | probed | the same, with infection probes and marks of blocks | the baseline |
//! | switched | the metered form, with a batch of mutants behind the switch | judging without a swap for each mutant |
//! | marked | only the marks of state | libraries |
//! | entered | one probe at the start of each method with mutants | tests that are too slow with probes |
//! | plain | one mutant, with or without ticks | fresh JVMs, and checking the switched form |
//!
//! No form adds a member or changes a line number. The first three share one constant pool.

mod class_forms;
mod discards;
mod emit;
mod entered;
mod entry_hooks;
mod filter_hooks;
mod infection;
mod marks;
mod memoize;
mod plain;
mod probed;
mod propagation;
mod sites;
mod skips;
mod splice;
mod switched;
mod traced;
mod transplant;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use anyhow::{Context, Result};
use class_forms::ClassForms;
use discards::MethodPlan;
pub use entry_hooks::{EntryHook, Hooked, call_on_entry};
pub use filter_hooks::{FilterHook, filter_values};
pub use marks::Mark;
use marks::Marks;
pub use memoize::memoize;
use rayon::prelude::*;
use sites::Numbered;
pub use skips::{always_false, skip_if};
use splice::MethodBody;
pub use traced::{TRACE, traced};
pub use transplant::{has_lines_of, keeps_all_code, keeps_code, transplant};

use crate::bytecode::classfile::{self, ClassFile, Pool};
use crate::bytecode::program::{Class, Program, Role};
use crate::mutation::inline::SourceMap;
use crate::mutation::mutant::Mutant;

/// Builds each class's forms when they are first asked for. Classes go by their internal names, and
/// a mutant's number is its position in the list given to [`Forms::new`].
pub struct Forms<'a> {
    mutants: &'a [Mutant],
    classes: BTreeMap<&'a str, Slot<'a>>,
    marks: Marks<'a>,
    /// The forms of libraries.
    marked: Mutex<HashMap<String, Arc<[u8]>>>,
}

struct Slot<'a> {
    class: &'a Class,
    /// Sorted by method.
    mutants: Vec<Numbered<'a>>,
    /// By method.
    duties: HashMap<usize, MethodPlan>,
    /// Whether its blocks are marked even if it has no mutants.
    is_in_scope: bool,
    forms: OnceLock<classfile::Result<ClassForms>>,
}

impl Slot<'_> {
    /// A test class may hold copies of a mutant, but its lines are not the program's.
    fn counts_for_coverage(&self) -> bool {
        self.class.role == Role::Main && (self.is_in_scope || !self.mutants.is_empty())
    }
}

impl<'a> Forms<'a> {
    pub fn new(program: &'a Program, mutants: &'a [Mutant]) -> Self {
        let mut plan = discards::plan(program, mutants);
        let slot = |class: &'a Class| {
            (
                class.name.as_str(),
                Slot {
                    class,
                    mutants: Vec::new(),
                    duties: plan.remove(class.name.as_str()).unwrap_or_default(),
                    is_in_scope: false,
                    forms: OnceLock::new(),
                },
            )
        };
        let mut classes: BTreeMap<_, _> = program.classes().map(slot).collect();
        for (number, mutant) in mutants.iter().enumerate() {
            for part in mutant.parts() {
                if let Some(slot) = classes.get_mut(part.class) {
                    slot.mutants.push((number, part));
                }
            }
        }
        for slot in classes.values_mut() {
            slot.mutants.shrink_to_fit();
            slot.mutants.sort_by_key(|(_, part)| part.method_position);
        }
        Self {
            mutants,
            classes,
            marks: Marks::new(program),
            marked: Mutex::default(),
        }
    }

    /// For a history, whose coverage must serve runs of other mutants too.
    pub fn mark_blocks_in(&mut self, is_wanted: impl Fn(&str) -> bool) {
        for (name, slot) in &mut self.classes {
            slot.is_in_scope = is_wanted(name);
        }
    }

    /// Calls into these classes are followed, instead of being taken to use state. Call it before any form is made.
    pub fn mark_state_in(&mut self, libraries: &'a Program) {
        self.marks.libraries = Some(libraries);
    }

    pub fn marked(&self, class: &str) -> Result<Arc<[u8]>> {
        if let Some(form) = lock(&self.marked).get(class) {
            return Ok(form.clone());
        }
        let parsed = self
            .marks
            .class(class)
            .context("no such library")?
            .parse()?;
        let mut pool = parsed.pool.clone();
        let bodies = each_method(&parsed, |_, method| {
            switched::marked(method, &mut pool, &self.marks)
        })?;
        let form = Arc::<[u8]>::from(write(&parsed, &pool, &bodies));
        lock(&self.marked).insert(class.into(), form.clone());
        Ok(form)
    }

    pub fn probed(&self, class: &str) -> Result<Arc<[u8]>> {
        Ok(self.forms(self.slot(class)?)?.probed.clone())
    }

    pub fn metered(&self, class: &str) -> Result<Arc<[u8]>> {
        Ok(self.forms(self.slot(class)?)?.metered.clone())
    }

    /// One of the mutant's classes with as many of its mutants as fit behind the switch. A batch's mutants
    /// share one `Arc` for as long as a caller holds it.
    ///
    /// Fails if the method has no room for even one switch. The plain form may still fit.
    pub fn switched(&self, mutant: usize, class: &str) -> Result<Arc<[u8]>> {
        let slot = self.slot(class)?;
        let bytes =
            self.forms(slot)?
                .switched(&slot.class.bytes, &slot.mutants, mutant, &self.marks);
        bytes.with_context(|| cannot_apply(&self.mutants[mutant], slot.class))
    }

    /// The class with all of its mutants that [`Self::is_switched_with_all`] names behind the switch.
    pub fn switched_with_all(&self, class: &str) -> Result<Arc<[u8]>> {
        self.first_batch(class)
            .map_or_else(|| self.metered(class), Ok)
    }

    pub fn is_switched_with_all(&self, mutant: usize) -> bool {
        self.mutants[mutant].parts().all(|part| {
            let forms = self.slot(part.class).and_then(|slot| self.forms(slot));
            forms.is_ok_and(|it| it.is_in_first_batch(mutant))
                && self.first_batch(part.class).is_some()
        })
    }

    fn first_batch(&self, class: &str) -> Option<Arc<[u8]>> {
        let slot = self.slot(class).ok().filter(|it| !it.mutants.is_empty())?;
        let forms = self.forms(slot).ok()?;
        forms
            .batch(&slot.class.bytes, &slot.mutants, 0, &self.marks)
            .ok()
    }

    /// A class with only these mutants behind the switch, which runs faster and needs a swap of its own.
    pub fn switched_only(&self, mutants: &[usize], class: &str) -> Result<Arc<[u8]>> {
        let slot = self.slot(class)?;
        let bytes =
            self.forms(slot)?
                .switched_only(&slot.class.bytes, &slot.mutants, mutants, &self.marks);
        bytes.with_context(|| cannot_apply(&self.mutants[mutants[0]], slot.class))
    }

    /// One of the mutant's classes with just that change. Unless `metered`, it runs without our runtime.
    pub fn plain(&self, mutant: usize, class: &str, metered: bool) -> Result<Vec<u8>> {
        let mutant = &self.mutants[mutant];
        let parts: Vec<_> = mutant.parts().filter(|part| part.class == class).collect();
        let class = self.slot(class)?.class;
        plain::class(&class.parse()?, &parts, metered).with_context(|| cannot_apply(mutant, class))
    }

    /// Of every class with mutants.
    pub fn entered(&self) -> Result<BTreeMap<&'a str, Arc<[u8]>>> {
        let form = |slot: &Slot<'a>| {
            let bytes = entered::class(&slot.class.parse()?, &slot.mutants)?;
            Ok((slot.class.name.as_str(), bytes.into()))
        };
        self.mutated_classes().map(form).collect()
    }

    /// The first of each is the one that the entered form reports.
    pub fn mutants_by_method(&self) -> impl Iterator<Item = Vec<usize>> {
        let methods = self.classes.values().flat_map(|slot| {
            (slot.mutants).chunk_by(|a, b| a.1.method_position == b.1.method_position)
        });
        methods.map(|method| method.iter().map(|&(number, _)| number).collect())
    }

    /// The positions of the class's methods that the mutant edits.
    pub fn methods(&self, mutant: usize, class: &str) -> Vec<usize> {
        let parts = self.mutants[mutant].parts().filter(|it| it.class == class);
        parts.map(|it| it.method_position).collect()
    }

    /// By mark number, the marks of all classes instrumented so far.
    pub fn marks(&self) -> Vec<Mark> {
        self.marks.all()
    }

    pub fn mark(&self, number: usize) -> Option<Mark> {
        self.marks.get(number)
    }

    /// `class` declares the static field. `None` if the field is not the program's own state.
    pub fn mark_of_field(&self, class: &str, field: &str, is_write: bool) -> Option<usize> {
        self.marks.of_reflected_field(class, field, is_write)
    }

    /// The mutants whose methods have no room for any probe, so that their coverage is unknown.
    /// Instruments every class with mutants that has not been yet.
    pub fn unprobed_mutants(&self) -> Vec<usize> {
        let unprobed = self
            .mutated_classes()
            .flat_map_iter(|slot| match self.forms(slot) {
                Ok(forms) => forms.unprobed.clone(),
                Err(_) => slot.mutants.iter().map(|&(number, _)| number).collect(),
            });
        let mut unprobed: Vec<_> = unprobed.collect();
        unprobed.sort_unstable();
        unprobed.dedup();
        unprobed
    }

    /// The own lines of each mutated class, in order.
    pub fn lines(&self) -> Vec<(String, u32)> {
        let counted = self
            .mutated_classes()
            .filter(|slot| slot.counts_for_coverage());
        let lines = counted.flat_map_iter(|slot| {
            // Its mutants were found in the same bytes, so the class can be read.
            let lines = slot
                .class
                .parse()
                .map(|class| lines_of(&class))
                .unwrap_or_default();
            lines
                .into_iter()
                .map(|line| (slot.class.name.clone(), line))
        });
        lines.collect()
    }

    fn mutated_classes(&self) -> impl ParallelIterator<Item = &Slot<'a>> {
        self.classes
            .par_iter()
            .map(|(_, slot)| slot)
            .filter(|slot| !slot.mutants.is_empty())
    }

    fn slot(&self, class: &str) -> Result<&Slot<'a>> {
        self.classes
            .get(class)
            .with_context(|| format!("{class} is not among the classes or the tests"))
    }

    fn forms<'s>(&self, slot: &'s Slot) -> Result<&'s ClassForms> {
        let forms = slot.forms.get_or_init(|| {
            ClassForms::build(
                &slot.class.bytes,
                &slot.mutants,
                &slot.duties,
                &self.marks,
                slot.counts_for_coverage() || !slot.mutants.is_empty(),
            )
        });
        forms
            .as_ref()
            .map_err(Clone::clone)
            .with_context(|| format!("cannot instrument {}", slot.class.location))
    }
}

fn cannot_apply(mutant: &Mutant, class: &Class) -> String {
    format!(
        "cannot mutate line {} of {} in {}",
        mutant.line, mutant.method, class.location
    )
}

fn lines_of(class: &ClassFile) -> BTreeSet<u32> {
    let inlined = SourceMap::of(class);
    (class
        .methods
        .iter()
        .filter(|method| probed::counts_for_coverage(class, method)))
    .filter_map(|method| class.code(method).ok()?)
    .flat_map(|code| code.line_of_each_instruction())
    .filter(|&line| {
        line > 0
            && inlined
                .as_ref()
                .is_none_or(|it| it.copied_from(line).is_none())
    })
    .collect()
}

/// For each method, its new `Code` attribute if it has one.
type Bodies = Vec<Option<Vec<u8>>>;

/// Calls `rewrite` with the position and the code of each method that has code.
fn each_method(
    class: &ClassFile,
    mut rewrite: impl FnMut(usize, MethodBody) -> classfile::Result<Option<Vec<u8>>>,
) -> classfile::Result<Bodies> {
    let bodies =
        class
            .methods
            .iter()
            .enumerate()
            .map(|(position, member)| match class.code(member)? {
                Some(code) => rewrite(
                    position,
                    MethodBody {
                        class,
                        member,
                        code: &code,
                    },
                ),
                None => Ok(None),
            });
    bodies.collect()
}

fn write(class: &ClassFile, pool: &Pool, bodies: &Bodies) -> Vec<u8> {
    class.to_bytes_with(pool, |position| bodies[position].as_deref())
}

/// What these locks guard is only ever added to, so it stays sound if another thread has panicked.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
