//! Narrows the catalog to what this run is to judge: a sample, a shard, or what a change bears on.

use std::collections::{BTreeSet, HashMap, HashSet};

use anyhow::{Context, Result};

use super::since::Choice;
use super::test_classes::{self, TestClasses};
use crate::bytecode::program::Program;
use crate::mutation::catalog::Catalog;
use crate::options::{RunOptions, Since};
use crate::output::console::Console;
use crate::output::report::{Base, MutantResult, Results, ShardMark};
use crate::reuse::history;
use crate::reuse::inputs::{BaseFolders, Data, Fingerprint, RunMark};
use crate::reuse::since::{GitChanges, Suite};
use crate::storage::Digest;
use crate::verdict::outcome::Outcome;

/// What the results must say about the narrowing.
#[derive(Default)]
pub(super) struct Portion {
    pub mark: Option<ShardMark>,
    change: Option<(Base, GitChanges)>,
    /// The ids of those that count only if they are no longer detected. Kills would hide the change's own survivors in the score.
    suspects: HashSet<String>,
}

pub(super) struct RunInputs<'a> {
    pub options: &'a RunOptions,
    pub program: &'a Program,
    pub tests: &'a TestClasses,
}

impl Portion {
    /// `None` after an interrupt.
    pub fn cut(
        catalog: &mut Catalog,
        inputs: &RunInputs,
        console: &Console,
    ) -> Result<Option<Self>> {
        let options = inputs.options;
        let mut portion = Self::default();
        match &options.since {
            None => options.draw.apply_to(catalog),
            Some(since) => portion.change = Some(find_change(since, inputs).context("--since")?),
        }
        if let Some(ids) = options
            .since
            .as_ref()
            .and_then(|since| since.chosen.as_ref())
        {
            catalog.keep(catalog.ids().iter().map(|id| ids.contains(id)));
            catalog.filtered.clear();
            return Ok(Some(portion));
        }
        // Before any test has had a say, since shards on two machines might hear different things.
        if let Some(shard) = options.shard {
            let places = BaseFolders::current()?;
            let mutants = Digest::of_all(catalog.ids());
            let costs = history::costs(&catalog.mutants, inputs.program, options)?;
            let shares = catalog.keep_shard(shard, &costs);
            portion.mark = Some(ShardMark {
                shard,
                module: None,
                suite: options.suite_name.clone(),
                tests: 0,
                data: Data::default(),
                inputs: Fingerprint::of(options, inputs.program, &inputs.tests.selected, &places),
                mutants,
                shares: Digest::of_all(shares.iter().map(|it| it.to_le_bytes())),
                change: (portion.change.as_ref()).map(|(base, _)| Digest::of(&base.commit)),
            });
        }
        if let Some((base, change)) = &mut portion.change {
            let Some(choice) = Choice::make(catalog, change, inputs, console)? else {
                return Ok(None);
            };
            base.is_uncertain = choice.is_uncertain()
                || options.draw.sample.is_some() && choice.suspected.contains(&true);
            let unwanted = catalog
                .mutants
                .iter()
                .zip(&choice.wanted)
                .filter(|(_, wanted)| !**wanted);
            portion.suspects = unwanted.map(|(mutant, _)| mutant.id.clone()).collect();
            match options.draw.sample {
                // Suspects would crowd the change itself out of it.
                Some(_) => catalog.keep(choice.wanted),
                None => catalog.keep(choice.all()),
            }
            (catalog.filtered).retain(|filtered| change.is_on_changed_line(&filtered.mutant));
            options.draw.apply_to(catalog);
        }
        Ok(Some(portion))
    }

    pub fn results(
        &self,
        catalog: &Catalog,
        outcome: Outcome,
        scope: crate::output::report::JudgedScope,
        (run, data): (RunMark, Data),
    ) -> Results {
        let marks = self.mark.iter().map(|mark| ShardMark {
            tests: outcome.suite.tests,
            data: data.clone(),
            ..mark.clone()
        });
        let marks = marks.collect();
        let base = self.change.as_ref().map(|(base, _)| base.clone());
        let mut results = Results::new(catalog, outcome);
        if let Some((_, change)) = &self.change {
            self.drop_detected_suspects(&mut results);
            keep_judged_lines(&mut results, catalog, change);
        }
        results.runs.push(run);
        results.scopes.push(scope);
        results.into_portion(base, marks)
    }

    fn drop_detected_suspects(&self, results: &mut Results) {
        let is_needless = |it: &MutantResult| {
            self.suspects.contains(&it.id)
                && it
                    .verdict
                    .as_ref()
                    .is_some_and(|it| it.finding.detecting_test().is_some())
        };
        let needed = results.mutants.iter().filter(|it| !is_needless(it));
        let originals = HashSet::<_>::from_iter(needed.filter_map(|it| it.duplicate_of.clone()));
        results
            .mutants
            .retain(|it| !is_needless(it) || originals.contains(&it.id));
    }
}

fn find_change(since: &Since, inputs: &RunInputs) -> Result<(Base, GitChanges)> {
    let suite = Suite {
        program: inputs.program,
        selected: &inputs.tests.selected,
        holds_tests: &|class| {
            test_classes::holds_tests(inputs.program, class, &mut Default::default())
        },
    };
    let change = GitChanges::find(since, &suite, inputs.options)?;
    let base = Base {
        reference: since.reference.clone(),
        commit: change.commit.clone(),
        is_uncertain: false,
    };
    Ok((base, change))
}

/// The line coverage, which has a gate too, is that of the changed lines and those of judged mutants.
fn keep_judged_lines(results: &mut Results, catalog: &Catalog, change: &GitChanges) {
    let suite = &mut results.suite;
    let ids = HashSet::<_>::from_iter(results.mutants.iter().map(|it| &it.id));
    let mut judged = HashMap::<_, BTreeSet<u32>>::new();
    for mutant in catalog.mutants.iter().filter(|it| ids.contains(&it.id)) {
        let changed = || change.lines_around(mutant).cloned().unwrap_or_default();
        let lines = judged.entry(mutant.class.replace('/', "."));
        lines.or_insert_with(changed).insert(mutant.line);
    }
    for class in &mut suite.classes {
        let judged = judged.remove(&class.class).unwrap_or_default();
        class.covered = &class.covered & &judged;
        class.missed = &class.missed & &judged;
    }
    suite.count_lines();
}
