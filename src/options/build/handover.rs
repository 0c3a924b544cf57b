//! Hands a recorded suite from the build's test run to the run of opflip that follows.
//!
//! Maven keeps it in memory. Gradle may skip a test task that is up to date, so there it is kept in a
//! file, which is sealed since properties and variables hold secrets.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use super::{PluginRequest, Recording, SealedFile, Suite};
use crate::storage::{Digest, Draft, Readers, sealed};

impl PluginRequest {
    /// Completes the request's one suite from the recordings in `folder`.
    /// Returns it as JSON, unless it is to be stored. Its fingerprint then lies beside it.
    pub fn hand_over(mut self, folder: &Path) -> Result<String> {
        let mut suite = self.module.suites.pop().context("there is no suite")?;
        suite.fill_in(&Recording::all_in(folder)?);
        let stored = suite.stored.take();
        let json = serde_json::to_string(&suite)?;
        let Some(SealedFile { file, key }) = stored else {
            return Ok(json);
        };
        let write = |file: &Path, bytes: &[u8]| {
            Draft::write(file, Readers::OwnerOnly, |out| out.write_all(bytes))
                .and_then(Draft::replace)
                .with_context(|| format!("cannot write {}", file.display()))
        };
        write(&file, &sealed::seal(&key, json.as_bytes())?)?;
        write(
            &file.with_added_extension("fingerprint"),
            &suite.fingerprint(&self.root)?.bytes(),
        )?;
        Ok(String::new())
    }

    /// Gradle's plugin names each suite among `others`, the module's own too.
    pub fn open_stored_suites(&mut self) -> Result<()> {
        let own = self.others.extract_if(.., |it| it.name == self.module.name);
        self.module.suites.extend(own.flat_map(|it| it.suites));
        for suite in self.suites() {
            if let Some(SealedFile { file, key }) = suite.stored.take() {
                let open = || anyhow::Ok(sealed::open(&key, &fs::read(&file)?)?);
                let json = open().with_context(|| format!("cannot use {}", file.display()))?;
                *suite = serde_json::from_slice(&json)?;
            }
        }
        Ok(())
    }
}

impl Suite {
    /// The same on every machine, so that a build cache can be shared. The build itself tracks the JDK and the
    /// contents of the class path.
    fn fingerprint(mut self, root: &Path) -> Result<Digest> {
        self.class_path.clear();
        self.options.remove("jvm");
        if let Some(recorded) = &mut self.recorded {
            // The file system and the number of forks decide the order.
            recorded.classes.sort();
            recorded.tests.sort();
            recorded.tests.dedup();
        }
        let root = serde_json::to_string(root)?;
        let json = serde_json::to_string(&self)?;
        Ok(Digest::of(json.replace(root.trim_matches('"'), "")))
    }
}

#[cfg(all(test, unix))]
mod tests {
    use serde_json::json;

    use super::*;

    /// Returns the fingerprint, and the request that names the stored suite.
    fn store(root: &Path, records: &str) -> (Vec<u8>, PluginRequest) {
        let text = format!("directory {}\0{records}\0", root.display());
        fs::write(root.join("1.recording"), text).unwrap();
        let stored = json!({"file": root.join("suite"), "key": root.join("key")});
        let module = json!({"suites": [{"stored": stored}]});
        let request = json!({"tool": "gradle", "root": root, "alone": true, "module": module});
        let request: PluginRequest = serde_json::from_value(request).unwrap();
        request.clone().hand_over(root).unwrap();
        (fs::read(root.join("suite.fingerprint")).unwrap(), request)
    }

    #[test]
    fn a_stored_suite_hides_its_secrets_and_opens_again() {
        let root = tempfile::tempdir().unwrap();
        let (_, mut request) = store(root.path(), "property token=hunter2\0test a.T#t");
        let bytes = fs::read(root.path().join("suite")).unwrap();
        assert!(!String::from_utf8_lossy(&bytes).contains("hunter2"));
        request.open_stored_suites().unwrap();
        assert_eq!(
            request.module.suites[0].system_properties["token"],
            "hunter2"
        );
    }

    #[test]
    fn the_fingerprint_follows_the_tests_and_settings_but_not_their_order_or_place() {
        let of = |records| store(tempfile::tempdir().unwrap().path(), records).0;
        let usual = of("test a.T#t\0test a.T#u");
        assert_eq!(usual, of("java-home /other\0test a.T#u\0test a.T#t"));
        assert_ne!(usual, of("test a.T#t"));
        assert_ne!(usual, of("property a=1\0test a.T#t\0test a.T#u"));
    }
}
