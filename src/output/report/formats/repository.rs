//! Paths as a code host knows them: from the root of the repository.

use std::path::{Path, PathBuf};

use crate::output::report::{MutantResult, files};

pub(super) struct Repository {
    root: PathBuf,
    /// Where the paths of a run start.
    here: PathBuf,
}

impl Repository {
    pub fn around_here() -> Self {
        Self::around(dunce::canonicalize(".").unwrap_or_default())
    }

    fn around(here: PathBuf) -> Self {
        let with_git = here.ancestors().find(|path| path.join(".git").exists());
        // A job without git has its checkout from an archive.
        let workspace = || dunce::canonicalize(std::env::var_os("GITHUB_WORKSPACE")?).ok();
        let root = with_git.map(Path::to_owned).or_else(workspace);
        Self {
            root: root.unwrap_or_else(|| here.clone()),
            here,
        }
    }

    /// With slashes. A file that is not in the repository keeps the path that the run gave it.
    pub fn path(&self, entry: &MutantResult) -> String {
        let on_disk = entry.source.as_ref().filter(|source| source.jar.is_none());
        let inside = on_disk.and_then(|source| {
            let file = self.here.join(&source.path);
            let file = dunce::canonicalize(&file).unwrap_or(file);
            let path = file.strip_prefix(&self.root).ok()?.to_str()?;
            Some(path.replace(std::path::MAIN_SEPARATOR, "/"))
        });
        inside.unwrap_or_else(|| files::path(entry))
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::output::report::Results;

    #[test]
    fn a_run_in_a_subfolder_names_files_from_the_root() {
        let folder = tempfile::tempdir().unwrap();
        let root = dunce::canonicalize(folder.path()).unwrap();
        for path in [".git", "back/end", "shared/A.java"] {
            fs::create_dir_all(root.join(path)).unwrap();
        }
        let repository = Repository::around(root.join("back/end"));
        for (path, expected) in [
            ("src/B.java", "back/end/src/B.java"),
            ("../../shared/A.java", "shared/A.java"),
        ] {
            let results = Results::survivor_with(path);
            assert_eq!(repository.path(&results.mutants[0]), expected);
        }
    }
}
