//! What all stored files need: hashes of contents, and a folder for secrets.

mod digest;
pub mod private_folder;

pub use digest::{Digest, Digester};
