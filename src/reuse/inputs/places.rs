//! Names for paths that stay the same when a checkout moves to another folder or machine.

use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};
use std::{env, io};

const HOME: &str = "~";
const ROOT: &str = "<root>";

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

    pub fn path(&self, name: &str) -> PathBuf {
        let (start, rest) = name.split_once('/').unwrap_or((name, ""));
        match (start, &self.home) {
            (HOME, Some(home)) => home.join(rest),
            (ROOT, _) => self.root().join(rest),
            (".", _) => self.here.join(rest),
            _ => self.here.join(name),
        }
    }

    fn root(&self) -> &Path {
        self.here.ancestors().last().unwrap_or(&self.here)
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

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
