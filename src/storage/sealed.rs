//! Encrypts with a key that stays in the user's own folder, since reports get published and cached.
//!
//! The cipher also authenticates, so a report from elsewhere cannot make `replay` start a program.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use chacha20poly1305::aead::Aead;
use chacha20poly1305::{KeyInit, XChaCha20Poly1305, XNonce};

use super::{Draft, Readers};

const KEY_BYTES: usize = 32;
const NONCE_BYTES: usize = 24;

/// Makes the key if there is none.
pub fn seal(key_file: &Path, text: &[u8]) -> Result<Vec<u8>> {
    if !key_file.exists() {
        make_key(key_file).with_context(|| format!("cannot write {}", key_file.display()))?;
    }
    let nonce = random::<NONCE_BYTES>()?;
    let sealed = cipher(key_file)?.encrypt(&XNonce::from(nonce), text);
    Ok([&nonce[..], &sealed.map_err(|_| anyhow!("it is too long"))?].concat())
}

pub fn open(key_file: &Path, sealed: &[u8]) -> Result<Vec<u8>> {
    let opened = || {
        let (nonce, rest) = sealed.split_first_chunk::<NONCE_BYTES>()?;
        let cipher = cipher(key_file).ok()?;
        cipher.decrypt(&XNonce::from(*nonce), rest).ok()
    };
    opened().context(
        "it is damaged, or was written by another user or on another machine; run opflip here first",
    )
}

fn cipher(key_file: &Path) -> Result<XChaCha20Poly1305> {
    let name = key_file.display();
    let key = fs::read(key_file).with_context(|| format!("cannot read {name}"))?;
    XChaCha20Poly1305::new_from_slice(&key).map_err(|_| anyhow!("{name} is damaged; delete it"))
}

fn make_key(key_file: &Path) -> Result<()> {
    let key = random::<KEY_BYTES>()?;
    // Another module of the build may come first.
    Ok(Draft::write(key_file, Readers::OwnerOnly, |out| out.write_all(&key))?.place_if_absent()?)
}

fn random<const N: usize>() -> Result<[u8; N]> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map_err(|error| anyhow!("no random numbers: {error}"))?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_whole_file_opens_and_only_with_its_key() {
        let folder = tempfile::tempdir().unwrap();
        let [own, other] = ["own", "other"].map(|name| folder.path().join(name).join("key"));
        let sealed = seal(&own, b"-Dtoken=hunter2").unwrap();
        assert!(!String::from_utf8_lossy(&sealed).contains("hunter2"));
        assert_eq!(open(&own, &sealed).unwrap(), b"-Dtoken=hunter2");

        assert!(open(&other, &sealed).is_err());
        seal(&other, b"").unwrap();
        assert!(open(&other, &sealed).is_err());
        assert!(open(&own, &sealed[..sealed.len() - 1]).is_err());
        assert!(open(&own, b"").is_err());
        #[cfg(unix)]
        assert_eq!(
            std::os::unix::fs::MetadataExt::mode(&own.metadata().unwrap()) & 0o077,
            0
        );
    }
}
