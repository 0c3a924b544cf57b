//! One thing that a verdict can depend on, and its state.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::storage::Digest;

/// Classes go by their internal names, and files by the names that `BaseFolders` gives.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Input {
    /// All but the code of its methods; or that there is no such class.
    Class(String),
    /// The class, then the name with the descriptor.
    Method(String, String),
    File(String),
    Listing(String),
    Variable(String),
    /// State that tests leave for each other, such as a static field. It changes when they do.
    Shared(String),
    /// For what could not be followed.
    Everything,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seen {
    #[serde(flatten)]
    pub input: Input,
    pub state: Digest,
    /// Of a file that the tests change, the state in which they left it. Either will do.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub left: Option<Digest>,
}

impl Input {
    /// The system properties and other JVM-wide settings, which every test is taken to use.
    pub fn settings() -> Self {
        Self::Shared("settings".into())
    }

    /// What each test uses that reads a static field, a file or any other state.
    pub fn any_state() -> Self {
        Self::Shared("any state".into())
    }

    pub fn field(class: &str, name: &str) -> Self {
        Self::Shared(format!("{class}.{name}"))
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Class(class) => write!(f, "the class {}", class.replace('/', ".")),
            Self::Method(class, method) => {
                let name = method.split('(').next().unwrap_or(method);
                write!(f, "the method {}.{name}", class.replace('/', "."))
            }
            Self::File(name) => write!(f, "the file {name}"),
            Self::Listing(name) => write!(f, "the folder {name}"),
            Self::Variable(name) => write!(f, "the variable {name}"),
            Self::Shared(_) | Self::Everything => write!(f, "something that opflip cannot follow"),
        }
    }
}

impl Seen {
    pub fn new(input: Input, state: Digest) -> Self {
        let left = None;
        Self { input, state, left }
    }

    pub fn allows(&self, state: Digest) -> bool {
        self.state == state || self.left == Some(state)
    }
}
