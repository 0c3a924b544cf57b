//! Names for paths that stay the same when a checkout moves to another folder or machine.

use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};
use std::{env, fs, io};

use crate::options::Secrets;
use crate::storage::Digest;

const HOME: &str = "~";
const ROOT: &str = "<root>";
pub(super) const HASHED: &str = "<hashed:";

/// The folders from which names start.
#[derive(Clone, Debug)]
pub struct BaseFolders {
    /// Where the tests run.
    pub here: PathBuf,
    pub home: Option<PathBuf>,
}

impl BaseFolders {
    pub fn current() -> io::Result<Self> {
        Ok(Self {
            here: env::current_dir()?,
            home: env::home_dir().filter(|home| home.parent().is_some()),
        })
    }

    /// `./data/a.csv`, `../core/a.csv`, `~/.m2/a.jar` or `<root>/etc/hosts`.
    pub fn name(&self, path: &Path) -> String {
        let path = self.here.join(path);
        let holds_home = |folder: &Path| self.home.iter().any(|home| home.starts_with(folder));
        let around = (self.here.ancestors().skip(1))
            .take_while(|folder| folder.parent().is_some() && !holds_home(folder))
            .zip(1..)
            .map(|(folder, steps)| (folder, vec![".."; steps].join("/")));
        let anchors = [(self.here.as_path(), ".".to_owned())]
            .into_iter()
            .chain(around)
            .chain(self.home.as_deref().map(|home| (home, HOME.to_owned())))
            .chain([(self.root(), ROOT.to_owned())]);
        for (folder, start) in anchors {
            if let Ok(rest) = path.strip_prefix(folder) {
                let parts = rest.components().filter(|part| *part != Component::CurDir);
                return parts.fold(start, |name, part| {
                    name + "/" + &part.as_os_str().to_string_lossy()
                });
            }
        }
        // On another drive.
        path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
    }

    /// The same with a hash for each part that holds a secret, or for all if it spans several.
    pub fn name_without(&self, secrets: &Secrets, path: &Path) -> String {
        let name = self.name(path);
        // The start is ours, even if a password is "root".
        let holds_secret = |name: &str| secrets.is_in(name.strip_prefix(ROOT).unwrap_or(name));
        if !holds_secret(&name) {
            return name;
        }
        let with_hashes = |is_hidden: &dyn Fn(&str) -> bool| {
            let parts = name.split('/').enumerate().map(|(place, part)| {
                match place > 0 && part != ".." && is_hidden(part) {
                    true => hashed(part),
                    false => part.to_owned(),
                }
            });
            Vec::from_iter(parts).join("/")
        };
        let some = with_hashes(&|part| secrets.is_in(part));
        if holds_secret(&some) {
            with_hashes(&|_| true)
        } else {
            some
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        let (start, rest) = name.split_once('/').unwrap_or((name, ""));
        let start = match (start, &self.home) {
            (HOME, Some(home)) => home.clone(),
            (ROOT, _) => self.root().into(),
            (".", _) => self.here.clone(),
            _ => self.here.join(format!("{start}/")),
        };
        rest.split_terminator('/').fold(start, |folder, part| {
            let children = part.starts_with(HASHED).then(|| fs::read_dir(&folder));
            let mut children = children.into_iter().flatten().flatten().flatten();
            let found = children.find(|it| hashed(&it.file_name().to_string_lossy()) == part);
            found.map_or_else(|| folder.join(part), |it| it.path())
        })
    }

    fn root(&self) -> &Path {
        self.here.ancestors().last().unwrap_or(&self.here)
    }
}

pub(super) fn hashed(part: &str) -> String {
    format!("{HASHED}{}>", String::from(Digest::of(part)))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_name_without_its_secret_still_finds_the_file() {
        let folder = tempfile::tempdir().unwrap();
        let places = BaseFolders {
            here: folder.path().into(),
            home: None,
        };
        let secrets = Secrets::among_options(["-Dapp.token=Zq81xKw7Pd02"]);
        let file = folder.path().join("keys/of-Zq81xKw7Pd02/a.txt");
        let name = places.name_without(&secrets, &file);
        assert!(
            name.starts_with("./keys/") && !name.contains("Zq81"),
            "{name}"
        );
        assert!(!places.path(&name).exists());
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        assert_eq!(places.path(&name), file);
    }

    #[test]
    fn a_name_finds_the_same_file_in_a_checkout_that_has_moved() {
        let places = |here: &str, home: &str| BaseFolders {
            here: here.into(),
            home: Some(home.into()),
        };
        let first = places("/home/ann/shop/web", "/home/ann");
        let second = places("/ci/7/web", "/root");
        for (path, name, moved) in [
            ("data/./a.csv", "./data/a.csv", "/ci/7/web/data/a.csv"),
            ("/home/ann/shop/web", ".", "/ci/7/web"),
            ("~", "./~", "/ci/7/web/~"),
            ("/home/ann/shop/core/b", "../core/b", "/ci/7/web/../core/b"),
            ("/home/ann/.m2/c.jar", "~/.m2/c.jar", "/root/.m2/c.jar"),
            ("/etc/hosts", "<root>/etc/hosts", "/etc/hosts"),
        ] {
            assert_eq!(first.name(Path::new(path)), name);
            assert_eq!(second.path(name), Path::new(moved));
        }
    }
}
