//! The files and variables that tests look at, each with the state in which it was first found.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::{Index, Input, Seen};
use crate::jvm::guard::resolve;
use crate::jvm::trace::InputId;
use crate::options::{RunOptions, Secrets};
use crate::reuse::inputs::{self, BaseFolders, file_state, listing_state, variable_state};
use crate::storage::Digest;

/// Named after a process that an agent attaches to.
const SIGNALS: [&str; 2] = [".attach_pid", ".java_pid"];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum OutsideUse {
    Read,
    /// At whether it exists, or at its size; also the loading of a class.
    Check,
    List,
    Variable,
    Process,
}

/// Numbers them after the index's own inputs.
pub struct Outside<'a> {
    index: &'a Index<'a>,
    places: &'a BaseFolders,
    secrets: Secrets,
    /// The folders of the classes and the tests.
    roots: Vec<PathBuf>,
    ignored: Vec<PathBuf>,
    inputs: Vec<Seen>,
    ids: HashMap<Input, InputId>,
    looks: HashMap<(OutsideUse, String), Option<InputId>>,
    /// By real path, the state of each file before its first change.
    before: HashMap<PathBuf, Digest>,
    changed_unmutated: HashSet<PathBuf>,
}

impl<'a> Outside<'a> {
    pub fn new(index: &'a Index<'a>, options: &RunOptions, places: &'a BaseFolders) -> Self {
        let roots = options
            .tests
            .iter()
            .chain(&options.classes)
            .filter(|root| root.is_dir());
        let both_ways = |path: &PathBuf| [resolve(path, true), path.clone()];
        Self {
            index,
            places,
            secrets: Secrets::of(options),
            roots: roots.flat_map(both_ways).collect(),
            ignored: inputs::not_data(options, places),
            inputs: Vec::new(),
            ids: HashMap::new(),
            looks: HashMap::new(),
            before: HashMap::new(),
            changed_unmutated: HashSet::new(),
        }
    }

    pub fn ignore(&mut self, folder: &Path) {
        self.ignored.push(folder.into());
    }

    pub fn input(&self, id: InputId) -> &Input {
        match (id as usize).checked_sub(self.index.inputs.len()) {
            Some(own) => &self.inputs[own].input,
            None => &self.index.inputs[id as usize].input,
        }
    }

    /// Whether a class loader may have found it, or failed to, and then remembers.
    pub fn is_on_class_path(&self, id: InputId) -> bool {
        match self.input(id) {
            Input::Class(_) => id as usize >= self.index.inputs.len(),
            Input::File(name) => self.below_root(&self.places.path(name)).is_some(),
            _ => false,
        }
    }

    /// For an input that has no state of its own.
    pub fn id(&mut self, input: Input) -> InputId {
        self.add(input, |_| Digest::default())
    }

    pub fn look(&mut self, look: OutsideUse, name: String) -> Option<InputId> {
        let key = (look, name);
        if let Some(&known) = self.looks.get(&key) {
            return known;
        }
        let id = match look {
            OutsideUse::Process => Some(self.id(Input::Everything)),
            OutsideUse::Variable => {
                let state = variable_state(&key.1, self.places);
                Some(self.add(Input::Variable(key.1.clone()), |_| state))
            }
            _ => self.file(look, &self.places.here.join(&key.1)),
        };
        self.looks.insert(key, id);
        id
    }

    /// Call it before the file, given by its real path, is changed.
    pub fn changing(&mut self, path: &Path, is_unmutated: bool) -> Option<InputId> {
        (self.before.entry(path.into())).or_insert_with(|| file_state(path));
        self.changed_unmutated
            .extend(is_unmutated.then(|| path.into()));
        self.file(OutsideUse::Read, path)
    }

    /// The index's inputs and these, and which of them are files that came and went.
    pub fn finish(&self) -> (Vec<Seen>, HashSet<InputId>) {
        let changed = &self.changed_unmutated;
        let folders: HashSet<_> = changed.iter().filter_map(|path| path.parent()).collect();
        let (mut all, mut passing) = (self.index.inputs.clone(), HashSet::new());
        for seen in &self.inputs {
            let real = |name| resolve(&self.places.path(name), true);
            let left = match &seen.input {
                Input::File(name) if changed.contains(&real(name)) => Some(file_state(&real(name))),
                Input::Listing(name) if folders.contains(&*real(name)) => {
                    Some(listing_state(&real(name)))
                }
                _ => None,
            };
            if [Some(seen.state), left] == [Some(Digest::default()); 2] {
                passing.insert(all.len() as InputId);
            }
            let left = left.filter(|&left| left != seen.state);
            all.push(Seen {
                left,
                ..seen.clone()
            });
        }
        (all, passing)
    }

    fn file(&mut self, look: OutsideUse, path: &Path) -> Option<InputId> {
        let file_name = path.file_name().unwrap_or_default().to_string_lossy();
        let below_root = self.below_root(path);
        if below_root.is_none() && self.ignored.iter().any(|folder| path.starts_with(folder))
            || SIGNALS.iter().any(|signal| file_name.starts_with(signal))
        {
            return None;
        }
        let class = below_root.filter(|_| look == OutsideUse::Check);
        if let Some(class) = class.and_then(|rest| rest.strip_suffix(".class").map(String::from)) {
            if self.index.class(&class).is_some() {
                return None;
            } else if !path.exists() {
                return Some(self.id(Input::Class(class)));
            }
        }
        let name = self.places.name(path);
        Some(match look {
            // Its name cannot be stored.
            _ if self.secrets.is_in(&name) => self.id(Input::Everything),
            OutsideUse::List => self.add(Input::Listing(name), |_| listing_state(path)),
            _ => self.add(Input::File(name), |this| {
                let before = this.before.get(&resolve(path, true)).copied();
                before.unwrap_or_else(|| file_state(path))
            }),
        })
    }

    fn below_root(&self, path: &Path) -> Option<String> {
        let below = self
            .roots
            .iter()
            .filter_map(|root| path.strip_prefix(root).ok());
        let shortest = below.min_by_key(|rest| rest.as_os_str().len())?;
        Some(
            shortest
                .to_string_lossy()
                .replace(std::path::MAIN_SEPARATOR, "/"),
        )
    }

    fn add(&mut self, input: Input, state: impl FnOnce(&Self) -> Digest) -> InputId {
        if let Some(id) = self
            .index
            .id(&input)
            .or_else(|| self.ids.get(&input).copied())
        {
            return id;
        }
        let id = (self.index.inputs.len() + self.inputs.len()) as InputId;
        self.inputs.push(Seen::new(input.clone(), state(self)));
        self.ids.insert(input, id);
        id
    }
}
