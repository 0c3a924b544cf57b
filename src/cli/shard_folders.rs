//! A shard of a build is one folder to carry to the merge: the report on the whole build, with a
//! copy of what each module needs from its own.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, ensure};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use walkdir::WalkDir;

use crate::options::HISTORY_FILE;
use crate::output::report::{RESULTS, ReportDirectory, Results};
use crate::storage::interrupt;

const MODULES: &str = "shard-modules";
const UNSAFE_IN_A_NAME: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_');

fn copy_of(module: &str, whole: &Path) -> PathBuf {
    let name = utf8_percent_encode(module, UNSAFE_IN_A_NAME);
    whole.join(MODULES).join(name.to_string())
}

/// Copies those of the modules' reports that are shards, in place of an earlier run's copies.
pub(super) fn pack(modules: &[(PathBuf, Results)], whole: &Path) -> Result<()> {
    let pack = || -> io::Result<()> {
        if whole.join(MODULES).exists() {
            fs::remove_dir_all(whole.join(MODULES))?;
        }
        for (folder, results) in modules {
            let Some(module) = results.shards.first().and_then(|mark| mark.module.as_ref()) else {
                continue;
            };
            let copy = copy_of(module, whole);
            fs::create_dir_all(&copy)?;
            for name in [RESULTS, HISTORY_FILE] {
                if folder.join(name).exists() {
                    fs::copy(folder.join(name), copy.join(name))?;
                }
            }
        }
        Ok(())
    };
    interrupt::deferred(pack).with_context(|| format!("cannot write in {}", whole.display()))
}

/// Those that a shard may have, of its own or of its modules.
pub(super) fn histories(shard: &Path) -> Vec<PathBuf> {
    let copies = fs::read_dir(shard.join(MODULES)).into_iter().flatten();
    let folders = copies.flatten().map(|copy| copy.path());
    let folders = folders.chain([shard.to_owned()]);
    folders.map(|folder| folder.join(HISTORY_FILE)).collect()
}

/// The module's reports in the shards that lie at any depth under `folders`. A module that is
/// `alone` in its build may have been so in the shards too, which then hold no copies.
pub(super) fn of_module(module: &str, alone: bool, folders: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut shards = Vec::new();
    for folder in folders {
        let mut walk = WalkDir::new(folder).sort_by_file_name().into_iter();
        let before = shards.len();
        while let Some(entry) = walk.next() {
            let path = entry.context("--merge-shards")?.into_path();
            if ReportDirectory::holds_results(&path) && (alone || path.join(MODULES).exists()) {
                shards.push(path);
                walk.skip_current_dir();
            }
        }
        ensure!(
            shards.len() > before,
            "--merge-shards: {} holds no shard of this build; copy each shard's report on the whole build into it",
            folder.display()
        );
    }
    for shard in shards.iter_mut().filter(|it| it.join(MODULES).exists()) {
        *shard = copy_of(module, shard);
    }
    shards.retain(|it| it.exists());
    Ok(shards)
}
