//! The compilers other than plain javac. They come from Maven, as the libraries do.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::{env, fs};

use assert_cmd::assert::OutputAssertExt;
use serde::Deserialize;

use super::files::{cache, copy_files, files_under, is_java, is_source};
use super::{jdk, libraries};

#[derive(Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Compiler {
    #[default]
    Javac,
    Lombok,
    Ecj,
    Ajc,
    Kotlin,
    Scala2,
    Scala3,
}

pub fn with_lombok(sources: &Path, output: &Path, class_path: &[PathBuf], _release: u32) {
    let lombok = libraries::jars("lombok");
    let mut javac = jdk::tool("javac");
    javac
        .arg("-processorpath")
        .arg(env::join_paths(&lombok).unwrap());
    compile_java(javac, sources, output, &[class_path, &lombok].concat());
}

pub fn with_ecj(sources: &Path, output: &Path, class_path: &[PathBuf], release: u32) {
    let mut ecj = launch("ecj", "org.eclipse.jdt.internal.compiler.batch.Main");
    ecj.args([
        &format!("-{release}"),
        "-proc:none",
        "-nowarn",
        "-encoding",
        "UTF-8",
    ]);
    compile_java(ecj, sources, output, class_path);
}

pub fn with_ajc(sources: &Path, output: &Path, class_path: &[PathBuf], release: u32) {
    let mut ajc = launch("ajc", "org.aspectj.tools.ajc.Main");
    ajc.args([&format!("-{release}"), "-nowarn"]);
    compile_java(ajc, sources, output, class_path);
}

fn compile_java(mut compiler: Command, sources: &Path, output: &Path, class_path: &[PathBuf]) {
    fs::create_dir_all(output).unwrap();
    compiler.args(["-g", "-d"]).arg(output);
    compiler
        .arg("-cp")
        .arg(env::join_paths(class_path).unwrap());
    let files = files_under(sources)
        .into_iter()
        .filter(|file| is_java(file));
    compiler.args(files).assert().success();
}

/// Kotlin's and Scala's are slow to start, so they take `main/` and `test/` together, and their output
/// is kept under `target/`. The classes that are named after a file in `test/` are the tests.
pub fn all_at_once(compiler: &Compiler, project: &Path, class_path: &[PathBuf]) {
    let (name, main_class, flags) = match compiler {
        Compiler::Scala2 => ("scalac-2", "scala.tools.nsc.Main", &[][..]),
        Compiler::Scala3 => ("scalac-3", "dotty.tools.dotc.Main", &[][..]),
        _ => (
            "kotlinc",
            "org.jetbrains.kotlin.cli.jvm.K2JVMCompiler",
            &["-no-stdlib", "-no-reflect"][..],
        ),
    };
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _turn = ONE_AT_A_TIME.lock();
    let mut sources = files_under(project);
    sources.retain(|file| is_source(file));
    let mut hasher = DefaultHasher::new();
    (libraries::jars(name), class_path).hash(&mut hasher);
    for file in &sources {
        (file.file_name(), fs::read(file).unwrap()).hash(&mut hasher);
    }
    let cache = &cache();
    let output = cache.join(format!("{name}-{:016x}", hasher.finish()));
    if !output.exists() {
        let unfinished = tempfile::tempdir_in(cache).unwrap();
        let mut command = launch(name, main_class);
        command
            .args(flags)
            .args(["-nowarn", "-d"])
            .arg(unfinished.path());
        command.arg("-cp").arg(env::join_paths(class_path).unwrap());
        command.args(&sources).assert().success();
        fs::rename(unfinished.keep(), &output).unwrap();
    }

    let stem = |file: &PathBuf| file.file_stem().unwrap().to_str().unwrap().to_owned();
    let test_names: Vec<_> = files_under(&project.join("test"))
        .iter()
        .map(stem)
        .collect();
    let (tests, main): (Vec<_>, Vec<_>) = files_under(&output)
        .into_iter()
        .partition(|class| test_names.iter().any(|name| stem(class).starts_with(name)));
    copy_files(&main, &output, &project.join("classes"));
    copy_files(&tests, &output, &project.join("test-classes"));
}

fn launch(libraries: &str, main_class: &str) -> Command {
    let mut java = jdk::tool("java");
    java.args(jdk::QUICK_START).arg("-cp");
    java.arg(env::join_paths(libraries::jars(libraries)).unwrap());
    java.arg(main_class);
    java
}
