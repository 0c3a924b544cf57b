//! What the page is told. `scripts/data.d.ts` has the same shapes.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde::{Serialize, Serializer};

use crate::mutation::source::{SourceChange, Text};
use crate::output::explain;
use crate::output::report::files::{self, SourceFile};
use crate::output::report::{MutantResult, Ratio, Results, Score};
use crate::verdict::block_coverage::NumberRanges;
use crate::verdict::outcome::{ClassLines, Status};

#[derive(Serialize)]
pub(super) struct Page<'a> {
    version: &'a str,
    scores: Scores,
    tests: u32,
    caveats: Vec<String>,
    files: Vec<File<'a>>,
    /// For each method with undetected mutants, the worst first, the place of one of them.
    methods: Vec<usize>,
    classes: Vec<usize>,
    /// A mutant's place, what can go, and whether that is a whole method.
    removable: Vec<(usize, &'static str, bool)>,
    /// Mutants by the reason for which they are left out.
    filtered: BTreeMap<&'a str, usize>,
    flaky: Vec<String>,
    skipped: Vec<String>,
    matrix: Option<Matrix>,
}

#[derive(Serialize)]
struct File<'a> {
    path: &'a str,
    module: Option<&'a str>,
    text: Option<&'a str>,
    problem: Option<&'a str>,
    scores: Scores,
    covered: NumberRanges,
    missed: NumberRanges,
    /// A mutant's place counts on through all files.
    #[serde(serialize_with = "one_at_a_time")]
    mutants: &'a [&'a MutantResult],
}

/// The explanations of all mutants can be too large to hold.
fn one_at_a_time<S: Serializer>(entries: &[&MutantResult], out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(entries.iter().map(|entry| Mutant::of(entry)))
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Mutant<'a> {
    id: &'a str,
    class: &'a str,
    method: &'a str,
    descriptor: &'a str,
    line: u32,
    mutator: &'a str,
    description: &'a str,
    status: Option<Status>,
    why: Vec<String>,
    #[serde(skip_serializing_if = "crate::storage::is_default")]
    accepted: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    change: Option<&'a SourceChange>,
    #[serde(skip_serializing_if = "Option::is_none")]
    duplicate_of: Option<&'a str>,
    /// The tests that kill it, that reach it and pass, and that gave no answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    row: Option<[NumberRanges; 3]>,
}

#[derive(Serialize)]
struct Matrix {
    tests: Vec<String>,
    idle: Vec<String>,
    redundant: Vec<String>,
}

/// The mutation score, the test strength and the line coverage: each as a percentage, a part and a whole.
type Scores = [[u32; 3]; 3];

fn scores(score: &Score, lines: Ratio) -> Scores {
    [score.mutation_score(), score.test_strength(), lines]
        .map(|it| [it.percent(), it.part, it.whole])
}

type ClassKey<'a> = (Option<&'a str>, &'a str);

impl<'a> Page<'a> {
    pub fn of(results: &'a Results, files: &'a [SourceFile<'a>]) -> Self {
        let entries = files.iter().flat_map(|file| &file.entries);
        let (mut by_id, mut by_class) = (HashMap::new(), HashMap::new());
        for (place, entry) in entries.enumerate() {
            by_id.insert((&entry.mutant.module, &entry.id), place);
            by_class.insert((&entry.mutant.module, &entry.mutant.class), place);
        }
        let (suite, findings) = (&results.suite, &results.findings);
        let lines: HashMap<_, _> = (suite.classes.iter())
            .map(|lines| ((lines.module.as_deref(), &*lines.class), lines))
            .collect();
        let mut filtered = BTreeMap::new();
        for entry in &results.filtered {
            *filtered.entry(&*entry.reason).or_default() += 1;
        }
        let readable = |tests: &[String]| {
            Vec::from_iter(tests.iter().map(|test| explain::readable_test(test)))
        };
        Self {
            version: &results.opflip_version,
            scores: scores(&results.score, Ratio::line_coverage(suite)),
            tests: suite.tests,
            caveats: results.caveats(),
            files: files.iter().map(|file| File::of(file, &lines)).collect(),
            methods: (findings.clusters.methods.iter())
                .filter_map(|it| by_id.get(&(&it.module, it.mutants.first()?)).copied())
                .collect(),
            classes: (findings.clusters.classes.iter())
                .filter_map(|it| by_class.get(&(&it.module, &it.class)).copied())
                .collect(),
            removable: (findings.removable.iter())
                .filter_map(|it| {
                    let place = *by_id.get(&(&it.module, &it.mutant))?;
                    Some((place, it.kind.label(), it.kind.is_whole_method()))
                })
                .collect(),
            filtered,
            flaky: readable(&suite.flaky_tests),
            skipped: readable(&suite.skipped_failing_tests),
            matrix: findings.matrix.as_ref().map(|matrix| Matrix {
                tests: readable(&suite.matrix_tests),
                idle: readable(&matrix.tests_that_kill_nothing),
                redundant: readable(&matrix.redundant_tests),
            }),
        }
    }
}

impl<'a> File<'a> {
    fn of(file: &'a SourceFile<'a>, lines: &HashMap<ClassKey, &ClassLines>) -> Self {
        let classes = BTreeSet::from_iter(file.entries.iter().map(|entry| &*entry.mutant.class));
        let classes = classes.into_iter();
        let own = Vec::from_iter(classes.filter_map(|class| lines.get(&(file.module, class))));
        let covered: BTreeSet<_> = own.iter().flat_map(|it| &it.covered).copied().collect();
        let missed = own.iter().flat_map(|it| it.missed.difference(&covered));
        let missed = BTreeSet::from_iter(missed.copied());
        let scored = file
            .entries
            .iter()
            .filter(|entry| entry.duplicate_of.is_none());
        let score = Score::of(scored.filter_map(|entry| Some(&entry.verdict.as_ref()?.finding)));
        let lines = Ratio {
            part: covered.len() as u32,
            whole: (covered.len() + missed.len()) as u32,
        };
        Self {
            path: &file.path,
            module: file.module,
            text: file.text.as_ref().ok().map(Text::as_str),
            problem: file.text.as_ref().err().map(String::as_str),
            scores: scores(&score, lines),
            missed: missed.into_iter().collect(),
            covered: covered.into_iter().collect(),
            mutants: &file.entries,
        }
    }
}

impl<'a> Mutant<'a> {
    fn of(entry: &'a MutantResult) -> Self {
        let mutant = &entry.mutant;
        let row = entry.verdict.as_ref().and_then(|it| it.tests.as_ref());
        let places = |tests: &[u32]| tests.iter().copied().collect();
        Self {
            id: &entry.id,
            class: &mutant.class,
            method: &mutant.method,
            descriptor: &mutant.descriptor,
            line: files::line(entry),
            mutator: &mutant.mutator,
            description: &mutant.description,
            status: entry.status,
            why: [explain::sentences(entry), explain::standing(entry)].concat(),
            accepted: entry.accepted.is_some(),
            change: entry.change.as_deref(),
            duplicate_of: entry.duplicate_of.as_deref(),
            row: row.map(|row| {
                let passing = row.succeeding().collect();
                [places(&row.killing), passing, places(&row.undecided)]
            }),
        }
    }
}
