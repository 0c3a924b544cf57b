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
    Entry(String),
    Link(String),
    Permissions(String),
    Time(String),
    Variable(String),
    /// All variables, for a test that goes through them or copies them.
    Environment,
    /// The user and the time zone.
    Machine,
    /// Something whose state is unknown, in words. It counts as changed in every run.
    Unseen(String),
    /// State that tests leave for each other, such as a static field. It changes when they do.
    Shared(String),
    /// All the other inputs, for code whose steps could not be followed.
    Everything,
}

/// What a test can find out about a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Aspect {
    Content,
    /// The names in a folder.
    Listing,
    /// Whether it exists, its kind and size, and what the user may do with it.
    Entry,
    /// Where it leads.
    Link,
    /// With the owner.
    Permissions,
    Time,
}

impl Aspect {
    pub const OF_A_FILE: [Self; 5] = [
        Self::Content,
        Self::Entry,
        Self::Link,
        Self::Permissions,
        Self::Time,
    ];

    pub fn of(self, name: String) -> Input {
        match self {
            Self::Content => Input::File(name),
            Self::Listing => Input::Listing(name),
            Self::Entry => Input::Entry(name),
            Self::Link => Input::Link(name),
            Self::Permissions => Input::Permissions(name),
            Self::Time => Input::Time(name),
        }
    }

    /// Whether a link has just the state of its target.
    pub fn follows_link(self) -> bool {
        matches!(self, Self::Content | Self::Listing)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seen {
    #[serde(flatten)]
    pub input: Input,
    pub state: Digest,
    /// Only in the histories of version 0.1.0, whose checksums cover it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub left: Option<Digest>,
    /// Whether the unmutated tests make it themselves, so that it may be left from any earlier run.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_output: bool,
    /// Of a folder in which they make files, the state of its other names.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub without_outputs: Option<Digest>,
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

    /// What tests leave in the JDK, in a library or in a framework, such as the rows of a database.
    pub fn libraries() -> Self {
        Self::Shared("libraries".into())
    }

    pub fn aspect(&self) -> Option<(Aspect, &str)> {
        match self {
            Self::File(name) => Some((Aspect::Content, name)),
            Self::Listing(name) => Some((Aspect::Listing, name)),
            Self::Entry(name) => Some((Aspect::Entry, name)),
            Self::Link(name) => Some((Aspect::Link, name)),
            Self::Permissions(name) => Some((Aspect::Permissions, name)),
            Self::Time(name) => Some((Aspect::Time, name)),
            _ => None,
        }
    }

    /// Whether [`super::Surroundings`] knows its state.
    pub fn is_outside(&self) -> bool {
        self.aspect().is_some()
            || matches!(self, Self::Variable(_) | Self::Environment | Self::Machine)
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
            Self::File(name) | Self::Entry(name) => write!(f, "the file {name}"),
            Self::Link(name) => write!(f, "the target of {name}"),
            Self::Permissions(name) => write!(f, "the mode or owner of {name}"),
            Self::Time(name) => write!(f, "the time of {name}"),
            Self::Environment => write!(f, "the environment"),
            Self::Machine => write!(f, "the user or the time zone"),
            Self::Unseen(what) => write!(f, "{what}"),
            Self::Listing(name) => write!(f, "the folder {name}"),
            Self::Variable(name) => write!(f, "the variable {name}"),
            Self::Shared(_) | Self::Everything => write!(f, "something that opflip cannot follow"),
        }
    }
}

impl Seen {
    pub fn new(input: Input, state: Digest) -> Self {
        Self {
            input,
            state,
            left: None,
            is_output: false,
            without_outputs: None,
        }
    }
}
