//! What all stored files need: hashes of contents, decoding, writes that are whole or not at all, cleaning up after an interrupt, and a folder and a cipher for secrets.

#[cfg(windows)]
pub mod code_page;
mod digest;
mod draft;
pub mod interrupt;
mod plain_path;
pub mod private_folder;
pub mod sealed;
pub mod text;

pub use digest::{Digest, Digester, fnv};
pub use draft::{Draft, Readers};
pub use plain_path::is_plain;

/// For the fields that a stored file leaves out.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
