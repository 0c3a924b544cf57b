//! Paths that mean the same in every argument of a JVM, whatever its locale.

use std::path::Path;

/// An equals sign ends an agent's path, a colon or a space splits a list of paths, and a JVM can
/// name only the letters of its locale.
pub fn is_plain(path: &Path) -> bool {
    let signs = if cfg!(windows) {
        r"/._-@~\: "
    } else {
        "/._-@~"
    };
    let is_plain = |it: char| it.is_ascii_alphanumeric() || signs.contains(it);
    path.to_str().is_some_and(|it| it.chars().all(is_plain))
}
