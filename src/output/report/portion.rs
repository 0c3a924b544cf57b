//! Results that are a part of a full run: what has changed, or a shard. Parts join only if they fit.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::{Results, merge};
use crate::mutation::Shard;
use crate::reuse::inputs::{Data, Fingerprint};
use crate::storage::Digest;

const MISSING_NAMED: usize = 10;

/// What `--since` compared the working tree with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Base {
    pub reference: String,
    pub commit: String,
    /// Whether the change may have let through a mutant that was not judged.
    #[serde(default)]
    pub is_uncertain: bool,
}

/// One suite's run of a shard.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ShardMark {
    #[serde(flatten)]
    pub shard: Shard,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub module: Option<String>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub suite: String,
    /// Each shard runs the same tests, and they count once.
    pub tests: u32,
    pub inputs: Fingerprint,
    #[serde(default)]
    pub data: Data,
    /// Of the mutants that were dealt out.
    pub mutants: Digest,
    /// Of the shard that each went to.
    #[serde(default)]
    pub shares: Digest,
    /// Of what `--since` found.
    pub change: Option<Digest>,
}

impl Results {
    pub fn into_portion(mut self, since: Option<Base>, shards: Vec<ShardMark>) -> Self {
        (self.since, self.shards) = (since, shards);
        if self.is_portion() {
            self.conclude();
        }
        self
    }

    /// The shard that this is, until it is merged with the others.
    pub fn shard(&self) -> Option<Shard> {
        self.shards.first().map(|mark| mark.shard)
    }

    /// Whether the scope held nothing. A change or a shard without mutants is no sign of that.
    pub fn is_empty(&self) -> bool {
        self.mutants.is_empty()
            && self.filtered.is_empty()
            && self.since.is_none()
            && self.shard().is_none()
    }

    pub(super) fn is_portion(&self) -> bool {
        self.since.is_some() || self.shard().is_some() || self.lines().is_some()
    }

    /// Whether every mutant of `scopes` is here.
    pub fn has_whole_scope(&self) -> bool {
        self.complete && !self.is_portion() && self.samples.is_empty()
    }

    fn lines(&self) -> Option<String> {
        let scope = self.scopes.iter().find(|it| !it.lines.is_empty())?;
        Some(format!("Only {}", scope.lines.join(", ")))
    }

    /// In a line, what was judged, unless it is everything.
    pub fn portion(&self) -> Option<String> {
        let since = self.since.as_ref().map(
            |Base {
                 reference, commit, ..
             }| {
                let short: String = commit.chars().take(10).collect();
                format!("Only what has changed since {reference} ({short})")
            },
        );
        let shard =
            (self.shard()).map(|shard| format!("Shard {shard}; the merge applies the gates"));
        let is_uncertain = self.since.as_ref().is_some_and(|it| it.is_uncertain);
        let doubt = is_uncertain.then(|| {
            "Not judged: mutants on other lines, which a change to other code, data or a library can \
             let through. A history of a full run finds those"
                .into()
        });
        let parts: Vec<_> = since
            .into_iter()
            .chain(doubt)
            .chain(self.lines())
            .chain(shard)
            .collect();
        (!parts.is_empty()).then(|| parts.join(". "))
    }
}

/// Merges reports, each given with its folder. Shards among them must add up to whole runs.
pub fn join(mut parts: Vec<(PathBuf, Results)>) -> Result<Results> {
    let mut seen = HashSet::new();
    parts.retain(|(folder, part)| part.shard().is_some() || seen.insert(folder.clone()));
    let mut runs = BTreeMap::<_, Vec<_>>::new();
    for (folder, part) in &parts {
        for mark in &part.shards {
            let run = runs.entry((&mark.module, &mark.suite)).or_default();
            run.push((folder, mark));
        }
    }
    let mut tests = 0u32;
    for shards in runs.values() {
        check(shards)?;
        let counts = shards.iter().map(|(_, mark)| mark.tests);
        tests = tests.saturating_add(counts.max().unwrap_or(0));
    }
    for (folder, part) in parts.iter().filter(|(_, part)| part.shards.is_empty()) {
        tests = tests.saturating_add(part.suite.tests);
        // Its verdicts would hide those of the shards.
        let shares_a_module = |module| {
            part.mutants
                .iter()
                .any(|entry| entry.mutant.module == module)
        };
        if let Some((_, shards)) = runs
            .iter()
            .find(|((module, _), _)| shares_a_module((*module).clone()))
        {
            let (folder, shard) = (folder.display(), shards[0].0.display());
            bail!("{folder} is no shard, but {shard} is one; merge the shards by themselves");
        }
    }
    check_builds(&parts)?;
    let mut whole = merge(parts.into_iter().map(|(_, part)| part).collect());
    whole.shards.clear();
    whole.suite.tests = tests;
    whole.conclude();
    Ok(whole)
}

fn check_builds(parts: &[(PathBuf, Results)]) -> Result<()> {
    let runs = parts
        .iter()
        .flat_map(|(folder, part)| part.runs.iter().map(move |run| (folder, run)));
    let mut earlier = Vec::new();
    for (folder, run) in runs {
        // Most shards have the same.
        if earlier.iter().any(|&(_, known)| known == run) {
            continue;
        }
        for &(first, known) in earlier.iter().filter(|&&(first, _)| first != folder) {
            if let Some(difference) = run.difference(known) {
                let [one, other] = [first, folder].map(|it: &PathBuf| it.display());
                bail!(
                    "{one} and {other} are runs of different builds: they differ in {difference}"
                );
            }
        }
        earlier.push((folder, run));
    }
    Ok(())
}

fn check(shards: &[(&PathBuf, &ShardMark)]) -> Result<()> {
    let (first_folder, first) = shards[0];
    let mut found = BTreeMap::<_, (&PathBuf, &Data)>::new();
    for &(folder, mark) in shards {
        let (one, other, shard) = (first_folder.display(), folder.display(), mark.shard);
        ensure!(
            shard.of == first.shard.of,
            "{one} is shard {}, but {other} is shard {shard}",
            first.shard
        );
        let mut differences = mark.inputs.differences(&first.inputs);
        if differences.is_empty() && mark.mutants != first.mutants {
            differences.push("the choice of mutants");
        }
        if mark.change != first.change {
            differences.push("the changes that --since found");
        }
        ensure!(
            differences.is_empty(),
            "{one} and {other} are shards of other inputs: they differ in {}",
            differences.join(" and in ")
        );
        ensure!(
            mark.shares == first.shares,
            "{one} and {other} have shared out the mutants by different histories; give every shard the same"
        );
        // A mutant of one shard may lead the tests to what the others never look at.
        for (earlier, data) in found.values() {
            if let Some(difference) = mark.data.difference(data) {
                let earlier = Path::display(earlier);
                bail!(
                    "{earlier} and {other} are shards of other inputs: they differ in {difference}"
                );
            }
        }
        if let Some((earlier, _)) = found.insert(shard.number, (folder, &mark.data)) {
            bail!(
                "shard {shard} is repeated, in {} and in {other}",
                earlier.display()
            );
        }
    }
    let of = first.shard.of;
    let missing = (1..=of).filter(|number| !found.contains_key(number));
    let missing = missing.map(|number| Shard { number, of }.to_string());
    let mut named: Vec<_> = missing.take(MISSING_NAMED + 1).collect();
    if let Some(last) = named.get_mut(MISSING_NAMED) {
        *last = "and more".into();
    }
    let owner = (first.module.as_ref()).map_or(String::new(), |module| format!(" of {module}"));
    match &named[..] {
        [] => Ok(()),
        [one] => bail!("shard {one}{owner} is missing"),
        all => bail!("shards{owner} are missing: {}", all.join(", ")),
    }
}
