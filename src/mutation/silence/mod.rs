//! Leaves out the mutants that the user silences, by a comment or by an `--ignore` entry.

mod directive;
mod entry;
mod source_file;

use std::collections::HashMap;

use rayon::prelude::*;

use self::directive::Directive;
pub use self::entry::IgnoreEntry;
use self::source_file::FileDirectives;
use crate::mutation::Scope;
use crate::mutation::catalog::{Catalog, Suppression};
use crate::mutation::filters::{Filter, generated, silenced};
use crate::mutation::mutant::Mutant;
use crate::mutation::mutators::{self, Mutator};
use crate::mutation::source::Sources;

/// Moves what is silenced from the catalog's mutants to its filtered ones.
pub fn apply(catalog: &mut Catalog, scope: &Scope, sources: &Sources) {
    if sources.files.is_empty() && scope.ignore.is_empty() {
        return;
    }
    let left_out = catalog.filtered.iter().map(|filtered| &filtered.mutant);
    let mut silencer = Silencer {
        catalog,
        all: catalog.mutants.iter().chain(left_out).collect(),
        selected: mutators::select(&scope.mutators),
        decisions: HashMap::new(),
        suppressions: Vec::new(),
    };
    let mut by_file = HashMap::<_, Vec<usize>>::new();
    for (place, mutant) in silencer.all.iter().enumerate() {
        let package = mutant.package();
        if let Some(name) = mutant.source_file.as_deref() {
            by_file.entry((package, name)).or_default().push(place);
        }
    }
    let files = sources.files.par_iter();
    let read =
        files.filter_map(|file| Some((FileDirectives::of(file)?, &file.packages, &file.name)));
    for (mut directives, packages, name) in read.collect::<Vec<_>>() {
        if scope.mutate_generated {
            directives.generated.clear();
        }
        let places = packages.iter().filter_map(|it| by_file.get(&(it, name)));
        let places = Vec::from_iter(places.flatten().copied());
        if !places.is_empty() {
            silencer.obey_file(&directives, &format!("{}/{name}", packages[0]), &places);
        }
    }
    let is_narrowed = !(scope.target_classes.is_empty() && scope.excluded_classes.is_empty());
    for entry in &scope.ignore {
        silencer.obey_entry(entry, is_narrowed);
    }

    let Silencer {
        decisions,
        suppressions,
        ..
    } = silencer;
    catalog.suppressions = suppressions;
    catalog.leave_out_some(decisions);
}

struct Silencer<'a> {
    catalog: &'a Catalog,
    /// The catalog's mutants, then those that it has left out.
    all: Vec<&'a Mutant>,
    selected: Vec<&'static Mutator>,
    /// By place: the filter and the user's reason.
    decisions: HashMap<usize, (&'static Filter, Option<String>)>,
    suppressions: Vec<Suppression>,
}

impl Silencer<'_> {
    fn obey_file(&mut self, file: &FileDirectives, path: &str, places: &[usize]) {
        for &place in places {
            if file
                .generated
                .iter()
                .any(|lines| lines.contains(&self.all[place].line))
            {
                self.decisions
                    .insert(place, (&generated::DECLARATION, None));
            }
        }
        for comment in &file.comments {
            let place = format!(
                "{}:{}: opflip:ignore",
                path.trim_start_matches('/'),
                comment.line
            );
            match &comment.directive {
                Ok(directive) => {
                    let on_line = places.iter().copied();
                    let on_line =
                        on_line.filter(|&place| self.all[place].line == comment.applies_to);
                    self.obey(directive, on_line.collect(), place);
                }
                Err(problem) => self.suppressions.push(Suppression {
                    place,
                    problem: Some(problem.clone()),
                }),
            }
        }
    }

    fn obey_entry(&mut self, entry: &IgnoreEntry, is_narrowed: bool) {
        if is_narrowed && !self.all.iter().any(|mutant| entry.target.is_near(mutant)) {
            return;
        }
        let places = (0..self.all.len()).filter(|&place| entry.target.matches(self.all[place]));
        self.obey(
            &entry.directive,
            places.collect(),
            format!("ignore \"{}\"", entry.text),
        );
    }

    fn obey(&mut self, directive: &Directive, mut places: Vec<usize>, place: String) {
        if !self
            .selected
            .iter()
            .any(|mutator| directive.covers(mutator.report_name))
        {
            return;
        }
        places.retain(|&place| directive.covers(self.all[place].mutator));
        let kept = self.catalog.mutants.len();
        let filter_of =
            |&place: &usize| Some(self.catalog.filtered[place.checked_sub(kept)?].filter);
        let filters: Vec<_> = places.iter().map(filter_of).collect();
        let problem = match filters.first() {
            None => Some("there is no such mutant".to_owned()),
            Some(None) => None,
            _ if filters
                .iter()
                .flatten()
                .any(|filter| filter.narrows_scope()) =>
            {
                return;
            }
            Some(Some(filter)) => Some(format!("the filter {} already leaves it out", filter.name)),
        };
        self.suppressions.push(Suppression { place, problem });
        for place in places {
            let decision = (&silenced::BY_USER, directive.reason.clone());
            self.decisions.entry(place).or_insert(decision);
        }
    }
}
