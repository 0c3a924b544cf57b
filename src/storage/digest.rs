//! A short hash that is the same on every machine.

use std::fs::File;
use std::hash::Hasher;
use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(into = "String", try_from = "String")]
pub struct Digest(u64);

/// Takes items whose boundaries count: `ab`, `c` differs from `a`, `bc`.
#[derive(Default)]
pub struct Digester(blake3::Hasher);

impl Digest {
    pub fn of(bytes: impl AsRef<[u8]>) -> Self {
        Self::of_all([bytes])
    }

    pub fn of_all(items: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Self {
        let mut digester = Digester::default();
        for item in items {
            digester.add(item);
        }
        digester.finish()
    }

    pub fn of_file(path: &Path) -> io::Result<Self> {
        let mut digester = Digester::default();
        digester.0.update_reader(File::open(path)?)?;
        Ok(digester.finish())
    }

    pub fn bytes(self) -> [u8; 8] {
        self.0.to_be_bytes()
    }
}

impl Digester {
    pub fn add(&mut self, bytes: impl AsRef<[u8]>) -> &mut Self {
        let bytes = bytes.as_ref();
        let length = (bytes.len() as u64).to_be_bytes();
        self.0.update(&length).update(bytes);
        self
    }

    pub fn finish(&self) -> Digest {
        let mut first = [0; 8];
        self.0.finalize_xof().fill(&mut first);
        Digest(u64::from_be_bytes(first))
    }
}

/// The hash in mutants' ids and in the digests of sources. `results.json` holds both, so it is fixed.
pub fn fnv<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    parts.into_iter().for_each(|part| hasher.write(part));
    hasher.finish()
}

impl From<Digest> for String {
    fn from(digest: Digest) -> Self {
        format!("{:016x}", digest.0)
    }
}

impl TryFrom<String> for Digest {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        u64::from_str_radix(&text, 16).map(Self)
    }
}
