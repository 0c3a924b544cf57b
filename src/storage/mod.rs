//! What all stored files need: hashes of contents, writes that are whole or not at all, and a folder for secrets.

mod digest;
mod draft;
pub mod private_folder;

pub use digest::{Digest, Digester};
pub use draft::{Draft, Readers};
