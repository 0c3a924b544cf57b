//! The files and variables that tests look at, each with the state in which it was first found.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::Index;
use crate::jvm::guard::resolve;
use crate::jvm::trace::InputId;
use crate::options::{RunOptions, Secrets};
use crate::reuse::inputs::{self, Aspect, Input, Seen, Surroundings};
use crate::storage::Digest;

/// Named after a process that an agent attaches to.
const SIGNALS: [&str; 2] = [".attach_pid", ".java_pid"];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Look {
    /// Loading a class is a look at its entry.
    Path(Aspect),
    /// What a folder holds is then found under other names.
    Move,
    Variable,
    Environment,
    Unseen,
}

/// Numbers them after the index's own inputs.
pub struct Outside<'a> {
    index: &'a Index<'a>,
    around: &'a Surroundings<'a>,
    secrets: Secrets,
    /// The folders of the classes and the tests.
    roots: Vec<PathBuf>,
    ignored: Vec<PathBuf>,
    scratch: Option<PathBuf>,
    inputs: Vec<Seen>,
    ids: HashMap<Input, InputId>,
    looks: HashMap<(Look, String), Option<InputId>>,
    /// What tests have looked at, in the order of the first looks.
    looked_at: Vec<InputId>,
    /// By real path, the state before the first change.
    before: HashMap<(Aspect, PathBuf), Digest>,
    /// What the unmutated tests change.
    changed: HashSet<(Aspect, PathBuf)>,
    /// By real path, whether a test read what the file held at first, or replaced that unread.
    is_read_first: HashMap<PathBuf, bool>,
}

impl<'a> Outside<'a> {
    pub fn new(index: &'a Index<'a>, options: &RunOptions, around: &'a Surroundings) -> Self {
        let roots = options.tests.iter().chain(&options.classes);
        let both_ways = |path: &PathBuf| [resolve(path, true), path.clone()];
        Self {
            index,
            around,
            secrets: Secrets::of(options),
            roots: roots.filter(|it| it.is_dir()).flat_map(both_ways).collect(),
            ignored: inputs::not_data(options, &around.places),
            scratch: None,
            inputs: Vec::new(),
            ids: HashMap::new(),
            looks: HashMap::new(),
            looked_at: Vec::new(),
            before: HashMap::new(),
            changed: HashSet::new(),
            is_read_first: HashMap::new(),
        }
    }

    pub fn ignore(&mut self, scratch: &Path) {
        self.ignored.push(scratch.into());
        self.scratch = Some(scratch.into());
    }

    /// Whether it is in a worker's own folder, which starts empty.
    pub fn is_temporary(&self, path: &Path) -> bool {
        self.scratch.iter().any(|it| path.starts_with(it))
    }

    pub fn input(&self, id: InputId) -> &Input {
        match (id as usize).checked_sub(self.index.inputs.len()) {
            Some(own) => &self.inputs[own].input,
            None => &self.index.inputs[id as usize].input,
        }
    }

    pub fn is_unseen(&self, id: InputId) -> bool {
        matches!(self.input(id), Input::Unseen(_))
    }

    /// Whether a class loader may have found it, or failed to, and then remembers.
    pub fn is_on_class_path(&self, id: InputId) -> bool {
        match self.input(id) {
            Input::Class(_) => id as usize >= self.index.inputs.len(),
            Input::File(name) | Input::Entry(name) => {
                self.below_root(&self.around.places.path(name)).is_some()
            }
            _ => false,
        }
    }

    pub fn id(&mut self, input: Input) -> InputId {
        let around = self.around;
        self.add(input, |_, it| around.state_of(it).unwrap_or_default())
    }

    /// For what counts without a look in this run.
    pub fn assume(&mut self, input: Input) -> InputId {
        let id = self.id(input);
        self.looked_at.push(id);
        id
    }

    pub fn look(&mut self, look: Look, name: String) -> Option<InputId> {
        let key = (look, name);
        if let Some(&known) = self.looks.get(&key) {
            return known;
        }
        let id = match look {
            Look::Unseen => Some(self.id(Input::Unseen(self.secrets.hide(&key.1)))),
            Look::Move => {
                let path = resolve(&self.around.places.here.join(&key.1), false);
                // The move has been made, so only the state before it can tell.
                let before = self.before.get(&(Aspect::Content, path));
                let is_folder = before == Some(&inputs::folder_state());
                is_folder.then(|| self.id(Input::Unseen("a folder that a test moves".into())))
            }
            Look::Environment => Some(self.id(Input::Environment)),
            Look::Variable => Some(self.id(Input::Variable(inputs::variable_name(
                &key.1,
                &self.secrets,
            )))),
            Look::Path(aspect) => {
                let path = self.around.places.here.join(&key.1);
                let id = self.file(aspect, &path);
                if aspect == Aspect::Content && id.is_some() {
                    (self.is_read_first.entry(resolve(&path, true))).or_insert(true);
                }
                id
            }
        };
        self.looked_at.extend(id);
        self.looks.insert(key, id);
        id
    }

    pub fn replace(&mut self, name: &str) {
        let path = resolve(&self.around.places.here.join(name), true);
        self.is_read_first.entry(path).or_insert(false);
    }

    /// Call it before the file, given by its real path, is changed. Returns what that changes.
    pub fn changing(&mut self, path: &Path, is_unmutated: bool) -> Vec<InputId> {
        let of_file = Aspect::OF_A_FILE.map(|aspect| (aspect, path));
        let of_folder = path.parent().map(|folder| (Aspect::Listing, folder));
        let mut ids = Vec::new();
        for (aspect, path) in of_file.into_iter().chain(of_folder) {
            let state = || self.around.state_of_path(aspect, path);
            (self.before.entry((aspect, path.into()))).or_insert_with(state);
            if is_unmutated {
                self.changed.insert((aspect, path.into()));
            }
            if self.index.follows_code() && (is_unmutated || aspect == Aspect::Content) {
                ids.extend(self.file(aspect, path));
            }
        }
        ids
    }

    /// Those that have been looked at since the last call, which must follow the unmutated passes.
    pub fn take_new(&mut self) -> Vec<Seen> {
        let ids = std::mem::take(&mut self.looked_at).into_iter();
        let own = ids.filter_map(|id| (id as usize).checked_sub(self.index.inputs.len()));
        let seen = own.map(|own| self.completed(&self.inputs[own]));
        seen.filter(|it| it.input.is_outside()).collect()
    }

    /// The index's inputs and these.
    pub fn all(&self) -> Vec<Seen> {
        let own = self.inputs.iter().map(|seen| self.completed(seen));
        self.index.inputs.iter().cloned().chain(own).collect()
    }

    fn completed(&self, seen: &Seen) -> Seen {
        let is_output = seen.input.aspect().is_some_and(|(aspect, name)| {
            let path = resolve(&self.around.places.path(name), true);
            let is_input =
                aspect == Aspect::Content && self.is_read_first.get(&path) == Some(&true);
            !is_input && self.changed.contains(&(aspect, path))
        });
        let listed =
            (seen.input.aspect()).filter(|(aspect, _)| is_output && *aspect == Aspect::Listing);
        let without_outputs = listed.map(|(_, name)| {
            let folder = resolve(&self.around.places.path(name), true);
            let is_made = |path: PathBuf| self.changed.contains(&(Aspect::Entry, path));
            self.around.names_state(&folder, is_made)
        });
        Seen {
            is_output,
            without_outputs,
            ..seen.clone()
        }
    }

    fn file(&mut self, aspect: Aspect, path: &Path) -> Option<InputId> {
        let file_name = path.file_name().unwrap_or_default().to_string_lossy();
        let below_root = self.below_root(path);
        if below_root.is_none() && self.ignored.iter().any(|folder| path.starts_with(folder))
            || SIGNALS.iter().any(|signal| file_name.starts_with(signal))
            // Each build makes those files anew.
            || below_root.is_some() && matches!(aspect, Aspect::Time | Aspect::Permissions)
        {
            return None;
        }
        if let Some(class) = below_root.as_ref().and_then(|it| it.strip_suffix(".class")) {
            let is_data = aspect == Aspect::Content;
            // Without a history, any change to a class voids all verdicts.
            if self.index.program.get(class).is_some() && !(is_data && self.index.follows_code()) {
                return None;
            } else if !is_data && !path.exists() {
                return Some(self.id(Input::Class(class.into())));
            }
        }
        let name = self.around.places.name_without(&self.secrets, path);
        let is_stream = || {
            path.metadata()
                .is_ok_and(|it| !it.is_file() && !it.is_dir())
        };
        Some(if aspect == Aspect::Content && is_stream() {
            self.id(Input::Unseen("a pipe or a device".into()))
        } else {
            self.add(aspect.of(name), |this, _| {
                let before = this
                    .before
                    .get(&(aspect, resolve(path, aspect.follows_link())));
                (before.copied()).unwrap_or_else(|| this.around.state_of_path(aspect, path))
            })
        })
    }

    fn below_root(&self, path: &Path) -> Option<String> {
        let below = self
            .roots
            .iter()
            .filter_map(|it| path.strip_prefix(it).ok());
        let shortest = below.min_by_key(|rest| rest.as_os_str().len())?;
        Some((shortest.to_string_lossy()).replace(std::path::MAIN_SEPARATOR, "/"))
    }

    fn add(&mut self, input: Input, state: impl FnOnce(&Self, &Input) -> Digest) -> InputId {
        if let Some(id) = (self.index.id(&input)).or_else(|| self.ids.get(&input).copied()) {
            return id;
        }
        let id = (self.index.inputs.len() + self.inputs.len()) as InputId;
        self.inputs
            .push(Seen::new(input.clone(), state(self, &input)));
        self.ids.insert(input, id);
        id
    }
}
