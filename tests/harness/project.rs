//! A compiled copy of a project, in a temporary folder.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, thread};

use serde::Deserialize;
use tempfile::TempDir;

use super::compilers::{self, Compiler};
use super::files::{copy_tree, testdata, write};
use super::run::Run;
use super::{binary, jdk, libraries};

const OLDEST_JAVA: u32 = 8;

/// A `project.toml`.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Settings {
    libraries: String,
    java: Option<u32>,
    #[serde(default)]
    compiler: Compiler,
    #[serde(default)]
    options: Vec<String>,
}

pub struct Project {
    temporary: TempDir,
    folder: PathBuf,
    settings: Settings,
}

impl Project {
    pub const MUTATIONS_XML: &str = "opflip-reports/mutations.xml";
    pub const RESULTS_JSON: &str = "opflip-reports/results.json";

    pub fn build(name: &str) -> Self {
        Self::copy(name, name).compile()
    }

    /// Not yet compiled, so that a test can add sources.
    pub fn copy(name: &str, folder_name: &str) -> Self {
        let mut project = Self::empty(folder_name, "");
        copy_tree(&testdata("projects").join(name), &project.folder);
        project.settings = toml::from_str(&project.read("project.toml")).unwrap();
        project
    }

    pub fn empty(folder_name: &str, libraries: &str) -> Self {
        let temporary = TempDir::with_prefix("opflip-e2e-").unwrap();
        let folder = dunce::canonicalize(temporary.path())
            .unwrap()
            .join(folder_name);
        let settings = Settings {
            libraries: libraries.to_owned(),
            ..Settings::default()
        };
        Self {
            temporary,
            folder,
            settings,
        }
    }

    /// For a name that a compiler could not be given.
    pub fn renamed(mut self, folder_name: &str) -> Self {
        let folder = self.folder.with_file_name(folder_name);
        fs::rename(&self.folder, &folder).unwrap();
        self.folder = folder;
        self
    }

    pub fn with_libraries(mut self, libraries: &str) -> Self {
        self.settings.libraries = libraries.to_owned();
        self
    }

    pub fn with_compiler(mut self, compiler: Compiler) -> Self {
        self.settings.compiler = compiler;
        self
    }

    pub fn without_options(mut self) -> Self {
        self.settings.options.clear();
        self
    }

    pub fn compile(self) -> Self {
        let needed = self.release();
        assert!(
            needed <= jdk::release(),
            "mark the test as needing JDK {needed}"
        );
        let mut class_path = self.jars();
        self.write(
            "libraries.txt",
            env::join_paths(&class_path).unwrap().as_encoded_bytes(),
        );
        let compile = match self.settings.compiler {
            Compiler::Javac => jdk::compile,
            Compiler::Lombok => compilers::with_lombok,
            Compiler::Ajc => compilers::with_ajc,
            Compiler::Ecj => compilers::with_ecj,
            Compiler::Kotlin | Compiler::Scala2 | Compiler::Scala3 => {
                compilers::all_at_once(&self.settings.compiler, &self.folder, &class_path);
                return self;
            }
        };
        for (sources, output) in [("main", "classes"), ("test", "test-classes")] {
            compile(
                &self.path(sources),
                &self.path(output),
                &class_path,
                self.release(),
            );
            class_path.push(self.path(output));
        }
        self
    }

    fn release(&self) -> u32 {
        let of_libraries = libraries::oldest_java(&self.settings.libraries);
        self.settings.java.max(of_libraries).unwrap_or(OLDEST_JAVA)
    }

    pub fn jars(&self) -> Vec<PathBuf> {
        libraries::jars(&self.settings.libraries)
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.folder.join(relative)
    }

    pub fn read(&self, relative: &str) -> String {
        let path = self.path(relative);
        fs::read_to_string(&path).unwrap_or_else(|e| panic!("{}: {e}", path.display()))
    }

    pub fn write(&self, relative: &str, content: impl AsRef<[u8]>) {
        write(&self.path(relative), content);
    }

    /// `opflip run` with these options, the project's own, and the usual value of any other that it needs.
    pub fn run(&self, options: &[&str]) -> Run<'_> {
        self.run_on("classes", options)
    }

    /// The rows that `opflip list` prints with these options.
    pub fn list(&self, options: &[&str]) -> String {
        let mut command = binary();
        command.current_dir(&self.folder).args(["list", "classes"]);
        let ended = command.args(options).output().unwrap();
        assert!(ended.status.success(), "{ended:?}");
        String::from_utf8(ended.stdout).unwrap()
    }

    /// Another subcommand, with just these arguments.
    pub fn opflip(&self, arguments: &[&str]) -> Run<'_> {
        let mut command = binary();
        command
            .current_dir(&self.folder)
            .envs([jdk::LOCALE])
            .args(arguments);
        Run::to_the_end(self, command)
    }

    pub fn run_on(&self, classes: &str, options: &[&str]) -> Run<'_> {
        Run::to_the_end(self, self.command(classes, options))
    }

    pub fn command(&self, classes: &str, options: &[&str]) -> Command {
        let own = self.settings.options.iter().map(String::as_str);
        let given: Vec<&str> = own.chain(options.iter().copied()).collect();
        let java = jdk::chosen("java");
        let usual = [
            ("--tests", "test-classes"),
            ("--class-path", "@libraries.txt"),
            ("--sources", "main"),
            ("--threads", "2"),
        ];
        let jvm = java.iter().map(|path| ("--jvm", path.to_str().unwrap()));

        let mut command = binary();
        command
            .current_dir(&self.folder)
            .envs([jdk::LOCALE])
            .env_remove("GITHUB_ACTIONS")
            .args(["run", classes]);
        for (option, value) in usual.into_iter().chain(jvm) {
            if !given.contains(&option) {
                command.args([option, value]);
            }
        }
        command.args(given);
        // Shown when the test fails, to be pasted into a shell.
        eprintln!("{command:?}");
        command
    }
}

impl Drop for Project {
    fn drop(&mut self) {
        self.temporary
            .disable_cleanup(thread::panicking() || env::var_os("OPFLIP_TEST_KEEP").is_some());
    }
}
