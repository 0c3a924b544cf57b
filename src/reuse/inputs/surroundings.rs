//! The present state of what lies outside the classes: files, variables and the machine.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::contents::file_state;
use super::environment::{Environment, variable_state};
use super::{Aspect, BaseFolders, Input, JOURNAL_FILE};
use crate::bytecode::program::Program;
use crate::jvm::guard::resolve;
use crate::options::RunOptions;
use crate::storage::Digest;

pub struct Surroundings<'a> {
    pub(super) environment: Environment<'a>,
    pub places: BaseFolders,
    /// What opflip itself writes.
    outputs: Vec<PathBuf>,
}

impl<'a> Surroundings<'a> {
    /// The tests are to run in the current folder.
    pub fn of(options: &'a RunOptions, program: &'a Program) -> io::Result<Self> {
        Ok(Self {
            environment: Environment::new(options, program),
            places: BaseFolders::current()?,
            outputs: super::outputs(options),
        })
    }

    /// `None` for a part of the program, and for what has no state that could be compared.
    pub fn state_of(&self, input: &Input) -> Option<Digest> {
        if let Some((aspect, name)) = input.aspect() {
            return Some(self.state_of_path(aspect, &self.places.path(name)));
        }
        match input {
            Input::Variable(name) => Some(variable_state(name, &self.places)),
            Input::Environment => Some(self.environment.state(&self.places)),
            Input::Machine => Some(machine_state()),
            _ => None,
        }
    }

    pub fn state_of_path(&self, aspect: Aspect, path: &Path) -> Digest {
        let both = || [fs::symlink_metadata(path), fs::metadata(path)].map(Result::ok);
        let text = match aspect {
            Aspect::Content => return file_state(path),
            Aspect::Listing if fs::read_dir(path).is_err() => return Digest::default(),
            Aspect::Listing => return self.names_state(path, |_| false),
            Aspect::Entry => {
                let kinds = both().map(|file| {
                    let size = file.as_ref().filter(|it| it.is_file()).map(|it| it.len());
                    file.map(|it| (it.is_dir(), it.is_symlink(), size))
                });
                format!("{kinds:?} {:?}", access(path))
            }
            Aspect::Link => {
                let target = fs::read_link(path).ok().map(|it| match it.is_absolute() {
                    true => self.places.name(&it),
                    false => it.to_string_lossy().into(),
                });
                let real = self.places.name(&resolve(path, true));
                format!("{target:?} {real} {}", path.exists())
            }
            Aspect::Permissions => format!("{:?}", both().map(|it| it.map(permissions))),
            Aspect::Time => format!("{:?}", both().map(|it| it?.modified().ok())),
        };
        Digest::of(text)
    }

    /// Without reports, of this run or another.
    pub fn names_state(&self, folder: &Path, is_left_out: impl Fn(PathBuf) -> bool) -> Digest {
        let is_output = |path: PathBuf| {
            self.outputs.contains(&path) || is_report_folder(&path) || is_left_out(path)
        };
        let children = fs::read_dir(folder).into_iter().flatten().flatten();
        let children = children.filter(|it| !is_output(it.path()));
        let mut names = Vec::from_iter(children.map(|child| child.file_name()));
        names.sort();
        Digest::of_all(names.iter().map(|name| name.as_encoded_bytes()))
    }
}

/// Of a run that is under way, or of any run or merge that has ended.
fn is_report_folder(path: &Path) -> bool {
    let has = |name| path.join(name).is_file();
    has(JOURNAL_FILE) || has("results.json") && has("mutations.xml")
}

/// What the JVM makes `user.name` and the default time zone from.
fn machine_state() -> Digest {
    #[cfg(unix)]
    let user = rustix::process::getuid().as_raw().to_string();
    #[cfg(not(unix))]
    let user = std::env::var("USERNAME").unwrap_or_default();
    let zone = file_state(Path::new("/etc/localtime"));
    Digest::of_all([user.as_bytes(), &zone.bytes()])
}

#[cfg(unix)]
fn access(path: &Path) -> [bool; 3] {
    use rustix::fs::Access;
    [Access::READ_OK, Access::WRITE_OK, Access::EXEC_OK]
        .map(|it| rustix::fs::access(path, it).is_ok())
}

#[cfg(not(unix))]
fn access(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|it| it.permissions().readonly())
}

#[cfg(unix)]
fn permissions(file: fs::Metadata) -> [u32; 3] {
    use std::os::unix::fs::MetadataExt;
    [file.mode(), file.uid(), file.gid()]
}

#[cfg(windows)]
fn permissions(file: fs::Metadata) -> u32 {
    std::os::windows::fs::MetadataExt::file_attributes(&file)
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::time::SystemTime;

    use super::*;

    #[test]
    fn a_change_to_a_file_shows_in_just_the_aspects_that_it_concerns() {
        use Aspect::*;
        let folder = tempfile::tempdir().unwrap();
        let here = folder.path().canonicalize().unwrap();
        let [first, second, link] = ["first", "second", "link"].map(|it| here.join(it));
        let args =
            <crate::options::RunArgs as clap::Parser>::parse_from(["run", "src", "--tests=src"]);
        let (options, program) = (args.resolve().unwrap(), Program::default());
        let surroundings = Surroundings {
            places: BaseFolders { here, home: None },
            ..Surroundings::of(&options, &program).unwrap()
        };
        let date = |path: &Path, time| fs::File::open(path).unwrap().set_modified(time).unwrap();
        let write = |path: &Path, text| {
            fs::write(path, text).unwrap();
            fs::set_permissions(path, fs::Permissions::from_mode(0o644)).unwrap();
            date(path, SystemTime::UNIX_EPOCH);
        };
        let changed = |path: &Path, change: &dyn Fn()| {
            let all = [Content, Entry, Link, Permissions, Time];
            let states = || all.map(|it| (it, surroundings.state_of_path(it, path)));
            let before = states();
            change();
            let after = states().into_iter().filter(|it| !before.contains(it));
            Vec::from_iter(after.map(|(aspect, _)| aspect))
        };
        let chmod = |mode| fs::set_permissions(&first, fs::Permissions::from_mode(mode)).unwrap();
        write(&first, "a");
        assert_eq!(changed(&first, &|| write(&first, "b")), [Content]);
        assert_eq!(changed(&first, &|| write(&first, "cc")), [Content, Entry]);
        assert_eq!(changed(&first, &|| chmod(0o600)), [Permissions]);
        assert_eq!(changed(&first, &|| chmod(0o700)), [Entry, Permissions]);
        assert_eq!(changed(&first, &|| date(&first, SystemTime::now())), [Time]);

        [&first, &second].iter().for_each(|it| write(it, "same"));
        symlink("first", &link).unwrap();
        let aspects = changed(&link, &|| {
            fs::remove_file(&link).unwrap();
            symlink("second", &link).unwrap();
        });
        assert!(aspects.contains(&Link) && !aspects.contains(&Content));
    }
}
