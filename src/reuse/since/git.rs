//! Asks the `git` program what differs. Only output that no user setting reshapes is read.

use std::collections::BTreeMap;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use anyhow::{Context, Result, bail, ensure};

pub(super) struct Repository {
    /// Every other path here starts from it.
    pub top: PathBuf,
}

/// How a file of the working tree, which may be gone, stands to a commit.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum FileStatus {
    /// With the id of its content in the commit.
    From(String),
    Added,
    Untracked,
}

impl Repository {
    pub fn around(folder: &Path) -> Result<Self> {
        let inside = Self {
            top: folder.to_owned(),
        };
        let top = inside.ask(&["rev-parse", "--show-toplevel"]);
        let top = top.with_context(|| format!("cannot use git in {}", folder.display()))?;
        let top = path(top.strip_suffix(b"\n").unwrap_or(&top));
        Ok(Self {
            top: dunce::canonicalize(top)?,
        })
    }

    /// The commit at which the checked-out branch left `reference`, as a pull request sees it.
    /// The options have refused a reference that starts with a dash.
    pub fn merge_base(&self, reference: &str) -> Result<String> {
        let Some(commit) = self.commit(reference)? else {
            bail!(
                "git knows no commit {reference}. {}",
                self.advice_on_unknown(reference)?
            );
        };
        if let Some(base) = self.look_up(&["merge-base", &commit, "HEAD"])? {
            return Ok(base);
        }
        ensure!(
            !self.is_shallow()?,
            "this clone is too shallow to tell where HEAD left {reference}. {}",
            deepening("")
        );
        bail!("{reference} and HEAD have no commit in common")
    }

    fn advice_on_unknown(&self, reference: &str) -> Result<String> {
        let remote = format!("origin/{reference}");
        if self.commit(&remote)?.is_some() {
            return Ok(format!("Did you mean {remote}?"));
        }
        let name = reference.split(['~', '^']).next().unwrap_or(reference);
        let is_shallow = self.is_shallow()?;
        if is_shallow && self.commit(name)?.is_some() {
            return Ok(format!("This clone is shallow. {}", deepening("")));
        }
        let wanted = match name.strip_prefix("origin/") {
            Some(branch) => format!("{branch}:refs/remotes/origin/{branch}"),
            None if name.len() >= 7 && name.bytes().all(|byte| byte.is_ascii_hexdigit()) => {
                name.to_owned()
            }
            None => format!("{name}:{name}"),
        };
        let wanted = shlex::try_quote(&wanted)?;
        Ok(if is_shallow {
            format!(
                "This clone is shallow. {}",
                deepening(&format!(" origin {wanted}"))
            )
        } else {
            format!("Check its spelling, or run `git fetch origin {wanted}`")
        })
    }

    fn commit(&self, reference: &str) -> Result<Option<String>> {
        let commit = format!("{reference}^{{commit}}");
        let id = self.look_up(&["rev-parse", "-q", "--verify", &commit])?;
        // To git, ^main is an answer too.
        Ok(id.filter(|id| id.bytes().all(|byte| byte.is_ascii_hexdigit())))
    }

    fn is_shallow(&self) -> Result<bool> {
        let answer = self.ask(&["rev-parse", "--is-shallow-repository"])?;
        Ok(answer.starts_with(b"true"))
    }

    /// The files that differ from the commit, whether the difference is committed, staged or neither.
    pub fn differences(&self, commit: &str) -> Result<BTreeMap<PathBuf, FileStatus>> {
        let untracked = self.files(&["--others", "--exclude-standard"])?.into_iter();
        let mut differences: BTreeMap<_, _> = untracked
            .map(|file| (file, FileStatus::Untracked))
            .collect();
        let raw = self.ask(&[
            "-c",
            "diff.autoRefreshIndex=true",
            "diff",
            "--raw",
            "-z",
            "--no-abbrev",
            "--no-renames",
            "--ignore-submodules",
            commit,
            "--",
        ])?;
        let fields: Vec<_> = raw.split(|&byte| byte == 0).collect();
        for pair in fields.chunks_exact(2) {
            // `:old-mode new-mode old-id new-id status`
            let id = str::from_utf8(pair[0])?.split(' ').nth(2);
            let difference = match id.context("cannot understand git diff")? {
                id if id.bytes().all(|byte| byte == b'0') => FileStatus::Added,
                id => FileStatus::From(id.to_owned()),
            };
            differences.insert(path(pair[1]), difference);
        }
        Ok(differences)
    }

    /// Those that are not ignored. Some may have been deleted.
    pub fn all_files(&self) -> Result<Vec<PathBuf>> {
        self.files(&["--cached", "--others", "--exclude-standard"])
    }

    fn files(&self, which: &[&str]) -> Result<Vec<PathBuf>> {
        let listing = self.ask(&[&["ls-files", "-z"], which].concat())?;
        let names = listing.split(|&byte| byte == 0);
        Ok(names.filter(|name| !name.is_empty()).map(path).collect())
    }

    pub fn contents(&self, ids: &[&str]) -> Result<Vec<Vec<u8>>> {
        let mut wanted = tempfile::tempfile()?;
        ids.iter().try_for_each(|id| writeln!(wanted, "{id}"))?;
        wanted.rewind()?;
        let output = self.run(&["cat-file", "--batch=%(objectsize)"], wanted.into())?;
        let all = succeeded(output)?;
        let mut rest = &all[..];
        let mut next = || {
            let (size, after) = rest.split_at(memchr::memchr(b'\n', rest)?);
            let size: usize = str::from_utf8(size).ok()?.parse().ok()?;
            rest = after.get(size + 2..)?;
            Some(after[1..=size].to_vec())
        };
        ids.iter()
            .map(|id| next().with_context(|| format!("git has lost the object {id}")))
            .collect()
    }

    /// For the commands that say "there is none" with exit code 1.
    fn look_up(&self, arguments: &[&str]) -> Result<Option<String>> {
        let output = self.run(arguments, Stdio::null())?;
        if output.status.code() == Some(1) {
            return Ok(None);
        }
        Ok(Some(String::from_utf8(succeeded(output)?)?.trim().into()))
    }

    fn ask(&self, arguments: &[&str]) -> Result<Vec<u8>> {
        succeeded(self.run(arguments, Stdio::null())?)
    }

    fn run(&self, arguments: &[&str], input: Stdio) -> Result<Output> {
        let mut git = Command::new("git");
        git.current_dir(&self.top).args(arguments).stdin(input);
        // A git hook inherits these, and they are only right for the folder in which it began.
        for name in ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"] {
            git.env_remove(name);
        }
        git.output().context("cannot start git; is it on PATH?")
    }
}

fn deepening(arguments: &str) -> String {
    format!("Run `git fetch --unshallow{arguments}`, or give actions/checkout `fetch-depth: 0`")
}

fn succeeded(output: Output) -> Result<Vec<u8>> {
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "git says: {}", complaint.trim());
    Ok(output.stdout)
}

fn path(bytes: &[u8]) -> PathBuf {
    #[cfg(unix)]
    return <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes).into();
    #[cfg(not(unix))]
    return String::from_utf8_lossy(bytes).into_owned().into();
}
