//! Which file a path from a JVM means.

use std::fs::{self, Metadata};
use std::path::{Component, Path, PathBuf, Prefix};
use std::time::SystemTime;

use super::FileAction;

/// The real path that an action concerns, unless the action cannot change a file.
pub fn affected_path(action: FileAction, path: &Path) -> Option<PathBuf> {
    // These name other files here than in the JVM.
    let is_stream = |it: &str| it.starts_with("/dev/std") || it.starts_with("/dev/fd/");
    if path.starts_with("/proc") || path.to_str().is_some_and(is_stream) {
        return None;
    }
    let follows_link = matches!(action, FileAction::Write | FileAction::Adjust);
    let path = resolve(path, follows_link);
    let is_harmless = fs::symlink_metadata(&path).is_ok_and(|file| match action {
        FileAction::Create => file.is_dir(),
        // A device such as /dev/null, or a pipe.
        FileAction::Write => !file.is_file(),
        _ => false,
    });
    // The JDK's signal to a JVM that Mockito attaches to, named after its process.
    let attaches = path
        .file_name()
        .is_some_and(|name| name.to_string_lossy().starts_with(".attach_pid"));
    (!is_harmless && !attaches).then_some(path)
}

/// The working directory.
pub fn project() -> std::io::Result<PathBuf> {
    Ok(resolve(&std::env::current_dir()?, true))
}

/// Resolves every link on the way to the file, and the file itself if asked, also if it leads nowhere yet.
pub fn resolve(path: &Path, follow_last: bool) -> PathBuf {
    const MAX_LINKS: u32 = 40;
    resolve_within(path, follow_last, MAX_LINKS)
}

fn resolve_within(path: &Path, follow_last: bool, links: u32) -> PathBuf {
    let whole = || fs::canonicalize(path).ok().map(without_verbatim_prefix);
    let in_parent = || Some(resolve_within(path.parent()?, true, links).join(path.file_name()?));
    let dangling = || {
        let target = path.parent()?.join(fs::read_link(path).ok()?);
        Some(resolve_within(&target, true, links.checked_sub(1)?))
    };
    let real = match follow_last {
        true => whole().or_else(dangling).or_else(in_parent),
        false => in_parent().or_else(whole),
    };
    real.unwrap_or_else(|| path.into())
}

/// Windows gives `\\?\C:\` for `C:\`. Paths of any length must compare equal, and Rust adds it again where needed.
fn without_verbatim_prefix(path: PathBuf) -> PathBuf {
    let mut components = path.components();
    let plain = match components.next() {
        Some(Component::Prefix(prefix)) => match prefix.kind() {
            Prefix::VerbatimDisk(disk) => format!("{}:", disk as char),
            Prefix::VerbatimUNC(host, share) => {
                format!(r"\\{}\{}", host.display(), share.display())
            }
            _ => return path,
        },
        _ => return path,
    };
    components.fold(plain.into(), |path: PathBuf, next| path.join(next))
}

/// When it last got its content or its name, which unlike the time of modification no program sets.
pub(super) fn last_change(file: &Metadata) -> SystemTime {
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        let since = std::time::Duration::new(file.ctime() as u64, file.ctime_nsec() as u32);
        SystemTime::UNIX_EPOCH + since
    }
    #[cfg(not(unix))]
    (file.created().ok().max(file.modified().ok())).unwrap_or(SystemTime::UNIX_EPOCH)
}
