//! The folders and ports that tests share, so that two workers never use one at the same time.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::recording::Pass;

pub type ResourceId = usize;

#[derive(PartialEq, Eq, Hash)]
enum Resource {
    /// Not the file, since a test may list or clean the folder.
    Folder(PathBuf),
    Port(u32),
}

/// By node: the ports that it uses, and the folders in which it changes files or reads changed ones.
pub fn by_node(passes: &[&Pass], node_count: usize) -> Vec<Vec<ResourceId>> {
    let usages = || passes.iter().flat_map(|pass| pass.usage());
    let changed: HashSet<&PathBuf> = usages().flat_map(|(_, usage)| &usage.changed).collect();
    let names: HashSet<_> = changed.iter().map(|path| path.file_name()).collect();
    let folder = |path: &Path| Resource::Folder(path.parent().unwrap_or(path).into());
    let mut ids = HashMap::new();
    let mut by_node = vec![Vec::new(); node_count];
    for (node, usage) in usages() {
        let read = usage
            .read_among(|name| names.contains(&Some(name)))
            .filter(|path| changed.contains(path));
        let used = (read.map(|path| folder(&path)))
            .chain(usage.changed.iter().map(|path| folder(path)))
            .chain(usage.ports.iter().map(|&port| Resource::Port(port)));
        for resource in used {
            let next = ids.len();
            by_node[node].push(*ids.entry(resource).or_insert(next));
        }
    }
    for resources in &mut by_node {
        resources.sort_unstable();
        resources.dedup();
    }
    by_node
}
