//! What a worker defines in place of the bytes that a class loader or another agent offers.

use std::sync::Arc;

use anyhow::{Context, Result};

use super::{Rights, Worker};
use crate::bytecode::classfile::ClassFile;
use crate::jvm::instrument::{has_lines_of, keeps_all_code, keeps_code, transplant};

impl Worker<'_> {
    /// Empty, to leave the bytes alone.
    pub(super) fn form(
        &mut self,
        name: &str,
        (checksum, is_loading): (u32, bool),
        offered: &[u8],
    ) -> Result<Arc<[u8]>> {
        let (setup, offer) = (self.setup, (checksum, is_loading));
        let library = setup.libraries.get(name);
        if self.installed.leaves_alone(name) {
            return Ok([].into());
        }
        let Some(original) = library.or(setup.program.get(name)) else {
            return self.without_probes(name, offer, offered);
        };
        let mut extended = None;
        if crc32fast::hash(&original.bytes) != checksum {
            extended = self.with_all_code(name, offered);
            if extended.is_none() {
                return self.without_probes(name, offer, offered);
            }
        }
        let mut form = match library.map(|_| setup.forms.marked(name)) {
            None => self.installed.serve(name, setup.forms)?,
            Some(Ok(form)) => form,
            Some(Err(_)) => return self.without_probes(name, offer, offered),
        };
        if let Some(tracer) = setup.tracer.filter(|_| !self.installed.is_ordinary()) {
            form = tracer.traced(name, form)?;
        }
        match extended.map(|it| transplant(&ClassFile::parse(&form)?, &it, |_| true)) {
            None => Ok(form),
            Some(Ok(form)) => Ok(form.into()),
            Some(Err(_)) if self.rights == Rights::Learning => {
                self.without_probes(name, offer, offered)
            }
            Some(Err(_)) if setup.changed_by_loaders.lock().unwrap().contains_key(name) => {
                Ok([].into())
            }
            Some(Err(error)) => Err(error).with_context(|| format!("cannot mutate {name}")),
        }
    }

    /// The same for what a later agent has made of a form. Most build on it, as Mockito does. One
    /// that starts again from the class file is like a loader.
    pub(super) fn form_after_agent(
        &mut self,
        name: &str,
        is_loading: bool,
        [before, after]: [&[u8]; 2],
    ) -> Result<Arc<[u8]>> {
        let calls_runtime = |bytes| memchr::memmem::find(bytes, b"java/opflip/").is_some();
        let has_lost_form = match (calls_runtime(before), calls_runtime(after)) {
            (_, true) => false,
            (true, false) => true,
            (false, false) => self.installed.mutates(name),
        };
        match has_lost_form {
            true => self.form(name, (crc32fast::hash(after), is_loading), after),
            false => Ok([].into()),
        }
    }

    /// `offered`, if it only adds to the class.
    fn with_all_code(&self, name: &str, offered: &[u8]) -> Option<ClassFile> {
        let original = (self.setup.libraries.get(name)).or(self.setup.program.get(name))?;
        let (original, offered) = (original.parse().ok()?, ClassFile::parse(offered).ok()?);
        let is_extended = keeps_all_code(&offered, &original).ok()?;
        is_extended.then_some(offered)
    }

    /// For other code than the class path's. If it was made from the mutated class, it differs from
    /// what the unmutated runs were offered.
    fn without_probes(
        &mut self,
        name: &str,
        (checksum, is_loading): (u32, bool),
        offered: &[u8],
    ) -> Result<Arc<[u8]>> {
        let mut changed_by_loaders = self.setup.changed_by_loaders.lock().unwrap();
        let unmutated = changed_by_loaders.entry(name.into()).or_default();
        unmutated.extend((self.rights == Rights::Learning).then_some(checksum));
        let is_unmutated = unmutated.contains(&checksum);
        drop(changed_by_loaders);
        if let Some(tracer) = self.setup.tracer {
            tracer.traced(name, [].into())?;
        }
        match self.launch.mutant {
            Some(mutant) if is_unmutated && self.installed.mutates(name) => {
                self.put_mutant_back(name, mutant, is_loading, offered)
            }
            _ => Ok([].into()),
        }
    }

    /// That works if the mutant's method is as it was. Otherwise the mutant is lost, unless a mock
    /// has taken the method's place, as it would with any mutant.
    fn put_mutant_back(
        &mut self,
        name: &str,
        mutant: usize,
        is_loading: bool,
        offered: &[u8],
    ) -> Result<Arc<[u8]>> {
        let setup = self.setup;
        let original = setup.program.get(name).context("no such class")?.parse()?;
        let (offered, methods) = (
            ClassFile::parse(offered)?,
            setup.forms.methods(mutant, name),
        );
        let mut mutated = methods.iter().map(|&it| &original.methods[it]);
        if (mutated.clone()).all(|it| keeps_code(&offered, &original, it).unwrap_or(false)) {
            let form = ClassFile::parse(&self.installed.serve(name, setup.forms)?)?;
            let is_mutated = |it: usize| methods.contains(&it);
            if let Ok(form) = transplant(&form, &offered, is_mutated) {
                return Ok(form.into());
            }
        }
        if is_loading || mutated.any(|it| has_lines_of(&offered, &original, it)) {
            self.lost_mutant = Some(format!(
                "a class loader or an agent rewrites {}, and does not read it from the class path",
                name.replace('/', ".")
            ));
        }
        Ok([].into())
    }
}
