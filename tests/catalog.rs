//! The catalog of `testdata/mutants*`, against the expectations written on their lines.
//!
//! After `//:` comes one word per mutant: `MATH`, or `MATH/logging` if that filter leaves it out.
//! `MATH@3` is one mutant merged from three copies, and `2*MATH` is two mutants.
//! `MATH=INVERT_NEGS` is the same program as a mutant of that mutator.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use clap::Parser;
use opflip::bytecode::classfile::ClassFile;
use opflip::bytecode::program::Program;
use opflip::mutation::catalog::Catalog;
use opflip::mutation::mutant::Mutant;
use opflip::mutation::mutators::Mutator;
use opflip::options::ScopeArgs;
use tempfile::TempDir;

type Words<Key> = BTreeMap<Key, Vec<String>>;

fn java_files(folder: &Path) -> Vec<PathBuf> {
    let children = fs::read_dir(folder)
        .unwrap()
        .map(|child| child.unwrap().path());
    children
        .flat_map(|path| {
            if path.is_dir() {
                java_files(&path)
            } else {
                vec![path]
            }
        })
        .collect()
}

fn fixtures() -> Vec<PathBuf> {
    java_files(Path::new("testdata/mutants"))
}

/// Tuned to start quickly.
fn javac() -> Command {
    let mut javac = Command::new("javac");
    javac.args(["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"]);
    javac
}

fn compile(debug_flag: &str, sources: &[PathBuf]) -> TempDir {
    let classes = TempDir::new().unwrap();
    let mut javac = javac();
    javac
        .args([debug_flag, "-d"])
        .arg(classes.path())
        .args(sources);
    assert!(javac.status().unwrap().success());
    classes
}

fn compile_text(source: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("Text.java");
    fs::write(&file, source).unwrap();
    compile("-g", &[file])
}

fn catalog_of(classes: &TempDir) -> Catalog {
    catalog_with(classes, "--excluded-methods=excluded")
}

fn catalog_with(classes: &TempDir, option: &str) -> Catalog {
    let path = classes.path().to_str().unwrap();
    let scope = ScopeArgs::parse_from(["list", path, option]);
    let program = Program::read(&scope.class_roots().unwrap(), &[]).unwrap();
    Catalog::build(&program, &scope.to_scope()).unwrap()
}

fn id_of(mutant: &Mutant) -> &'static str {
    Mutator::with_report_name(mutant.mutator).unwrap().id
}

fn words_by<Key: Ord>(catalog: &Catalog, key: impl Fn(&Mutant) -> Key) -> Words<Key> {
    let kept = catalog.mutants.iter().zip(catalog.originals());
    let kept = kept.map(|(mutant, original)| {
        let original = &catalog.mutants[original];
        match mutant.edits.len() {
            _ if original.id != mutant.id => (mutant, format!("={}", id_of(original))),
            1 => (mutant, String::new()),
            copies => (mutant, format!("@{copies}")),
        }
    });
    let filtered = catalog
        .filtered
        .iter()
        .map(|f| (&f.mutant, format!("/{}", f.filter.name)));
    let mut words = Words::new();
    for (mutant, suffix) in kept.chain(filtered) {
        let id = id_of(mutant);
        words
            .entry(key(mutant))
            .or_default()
            .push(format!("{id}{suffix}"));
    }
    words.values_mut().for_each(|words| words.sort());
    words
}

fn annotations(files: &[PathBuf]) -> Words<(String, u32)> {
    let mut expected = Words::new();
    for file in files {
        let name = file.file_name().unwrap().to_str().unwrap();
        for (line, text) in (1..).zip(fs::read_to_string(file).unwrap().lines()) {
            let (_, comment) = text.split_once("//:").unwrap_or_default();
            for word in comment.split_whitespace() {
                let (times, word) = word.split_once('*').unwrap_or(("1", word));
                let words: &mut Vec<_> = expected.entry((name.to_owned(), line)).or_default();
                words.extend(vec![word.to_owned(); times.parse().unwrap()]);
                words.sort();
            }
        }
    }
    expected
}

fn keys_that_differ<'a, Key: Ord>(a: &'a Words<Key>, b: &'a Words<Key>) -> BTreeSet<&'a Key> {
    a.keys()
        .chain(b.keys())
        .filter(|key| a.get(key) != b.get(key))
        .collect()
}

#[track_caller]
fn assert_as_annotated(catalog: &Catalog, files: &[PathBuf]) {
    let found = words_by(catalog, |m| {
        (m.source_file.as_deref().unwrap().to_owned(), m.line)
    });
    let expected = annotations(files);
    let mismatches: Vec<_> = keys_that_differ(&expected, &found)
        .into_iter()
        .map(|key| {
            format!(
                "{key:?}: expected {:?}, found {:?}",
                expected.get(key),
                found.get(key)
            )
        })
        .collect();
    assert!(mismatches.is_empty(), "{}", mismatches.join("\n"));
}

#[test]
fn every_line_has_exactly_the_mutants_written_on_it() {
    assert_as_annotated(&catalog_of(&compile("-g", &fixtures())), &fixtures());
}

/// Those that meet generated code which the default set passes by.
const STRONGER: &str = "--mutators=NON_VOID_METHOD_CALLS,CONSTRUCTOR_CALLS,INLINE_CONSTS,\
    REMOVE_INCREMENTS,REMOVE_CONDITIONALS_EQUAL_ELSE,EXPERIMENTAL_MEMBER_VARIABLE";

#[test]
fn so_it_has_under_stronger_mutators() {
    let files = java_files(Path::new("testdata/mutants-stronger"));
    assert_as_annotated(&catalog_with(&compile("-g", &files), STRONGER), &files);
}

#[test]
fn of_a_pattern_only_the_users_tests_are_mutated() {
    let version = Command::new("javac").arg("-version").output().unwrap();
    let version = String::from_utf8(version.stdout).unwrap();
    let release: u32 = version
        .split([' ', '.', '-', '\n'])
        .nth(1)
        .unwrap()
        .trim()
        .parse()
        .unwrap();
    let read = |name| fs::read_to_string(format!("testdata/mutants-patterns/{name}.java")).unwrap();
    let classes = TempDir::new().unwrap();
    let mut javac = javac();
    let mut source = read("Switches");
    if release >= 21 {
        source += &read("Records");
    } else {
        // As a preview, which has no record patterns yet.
        javac.args(["--enable-preview", "--release", &release.to_string()]);
        source = source.replace(" when ", if release < 19 { " && " } else { " when " });
    }
    fs::write(classes.path().join("Text.java"), source).unwrap();
    assert!(
        javac
            .current_dir(&classes)
            .arg("Text.java")
            .status()
            .unwrap()
            .success()
    );

    let mut catalog = catalog_with(&classes, STRONGER);
    assert!(
        catalog
            .filtered
            .iter()
            .any(|f| f.filter.name == "pattern-switch")
    );
    catalog.filtered.clear();
    let kept = words_by(&catalog, |m| m.method.clone());
    let of_guard = [
        "INLINE_CONSTS",
        "NON_VOID_METHOD_CALLS",
        "REMOVE_CONDITIONALS_EQUAL_ELSE",
    ];
    assert_eq!(kept["guarded"], of_guard);
    if release >= 21 {
        assert_eq!(kept["taken"], ["REMOVE_CONDITIONALS_EQUAL_ELSE"; 2]);
    }
}

#[test]
fn without_debug_information_only_the_filters_that_need_it_change() {
    let [with, without] = ["-g", "-g:none"].map(|flag| {
        let catalog = catalog_of(&compile(flag, &fixtures()));
        words_by(&catalog, |m| format!("{}.{}", m.class, m.method))
    });
    let changed: Vec<_> = keys_that_differ(&with, &without).into_iter().collect();
    let expected = [
        "Idioms.lambda$logs$0",
        "Loops.counting",
        "Loops.handwrittenIndex",
        "Loops.handwrittenIterator",
        "Point.y",
        "Resources.twoOnALineStayApart",
    ];
    assert_eq!(changed, expected);
    assert_eq!(
        without["Resources.twoOnALineStayApart"],
        ["MATH@2", "MATH@2"]
    );
}

/// The ids of the mutators whose mutants are one program, in groups.
fn twins_in(source: &str, mutators: &str) -> Vec<Vec<&'static str>> {
    let catalog = catalog_with(&compile_text(source), &format!("--mutators={mutators}"));
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (mutant, original) in catalog.mutants.iter().zip(catalog.originals()) {
        groups.entry(original).or_default().push(id_of(mutant));
    }
    groups
        .into_values()
        .filter(|group| group.len() > 1)
        .collect()
}

#[test]
fn a_moved_boundary_and_a_moved_constant_are_one_program_for_integers_only() {
    let twins = |of_type| {
        let source = format!("class Text {{ void f({of_type} age) {{ if (age > 14) f(age); }} }}");
        twins_in(
            &source,
            "CONDITIONALS_BOUNDARY,CONSTANT_MINUS_ONE,CONSTANT_PLUS_ONE",
        )
    };
    assert_eq!(
        twins("int"),
        [["CONSTANT_MINUS_ONE", "CONDITIONALS_BOUNDARY"]]
    );
    assert_eq!(twins("long"), twins("int"));
    assert!(twins("double").is_empty());
}

#[test]
fn a_mutant_has_pits_name_description_index_and_block() {
    let source = "class Text { long f(long a) { Thread.yield();\n return a % 2; } }";
    let catalog = catalog_of(&compile_text(source));
    let rows = catalog.mutants.iter().map(|m| {
        let name = m
            .mutator
            .strip_prefix("org.pitest.mutationtest.engine.gregor.mutators.");
        format!(
            "{} {:?} {:?} {}",
            name.unwrap(),
            m.indexes,
            m.blocks,
            m.description
        )
    });
    let expected = [
        "VoidMethodCallMutator [3] [0] removed call to java/lang/Thread::yield",
        "MathMutator [8] [1] Replaced long modulus with multiplication",
        "returns.PrimitiveReturnsMutator [9] [1] replaced long return with 0 for Text::f",
    ];
    assert_eq!(rows.collect::<Vec<_>>(), expected);
}

#[test]
fn a_scope_is_empty_when_options_leave_nothing_but_not_when_filters_do() {
    let is_empty = |source| catalog_of(&compile_text(source)).is_scope_empty();
    assert!(is_empty("class Text { int excluded() { return 1; } }"));
    assert!(!is_empty("class Text { int zero() { return 0; } }"));
}

#[test]
fn ids_are_distinct_and_outlast_unrelated_edits() {
    let before = "class Text { void f(int a) { f(a + a + a); } }";
    let after = "class Text { void e() { f(1); }\n void f(int a) { a = -a; f(a + a + a); } }";
    let [before, after] = [before, after].map(|source| catalog_of(&compile_text(source)).ids());
    assert_ne!(before[0], before[1]);
    assert_eq!(before, after[2..]);
}

#[test]
fn code_without_a_line_is_left_out_only_in_kotlin_classes_that_have_lines() {
    let classes = compile_text("class Text { int bare() { return 1; } int lined() { return 1; } }");
    let path = classes.path().join("Text.class");
    let class = ClassFile::parse(&fs::read(&path).unwrap()).unwrap();
    let mut bare = class.code(&class.methods[1]).unwrap().unwrap();
    bare.lines.clear();
    let mut pool = class.pool.clone();
    let bare = bare.encode(&mut pool).unwrap();
    let mut bytes = class.to_bytes_with(&pool, |method| (method == 1).then_some(&bare[..]));
    fs::write(&path, &bytes).unwrap();
    assert!(catalog_of(&classes).filtered.is_empty());

    let name = bytes
        .windows(9)
        .position(|text| text == b"Text.java")
        .unwrap();
    bytes[name..name + 9].copy_from_slice(b"Kotlin.kt");
    fs::write(&path, &bytes).unwrap();
    let words = words_by(&catalog_of(&classes), |m| m.method.clone());
    assert_eq!(words["bare"], ["PRIMITIVE_RETURNS/kotlin"]);
    assert_eq!(words["lined"], ["PRIMITIVE_RETURNS"]);
}
