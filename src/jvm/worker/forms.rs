//! What a worker defines in place of the bytes that a class loader offers.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::{Rights, Worker};
use crate::bytecode::classfile::ClassFile;
use crate::jvm::instrument::{keeps_all_code, transplant};

impl Worker<'_> {
    /// Empty, to leave the bytes alone.
    pub(super) fn form(
        &mut self,
        name: &str,
        (checksum, is_loading): (u32, bool),
        offered: &[u8],
    ) -> Result<Arc<[u8]>> {
        let (setup, loaded) = (self.setup, is_loading.then_some(checksum));
        let library = setup.libraries.get(name);
        let Some(original) = library.or(setup.program.get(name)) else {
            return self.leave_alone(name, loaded);
        };
        let mut extended = None;
        if crc32fast::hash(&original.bytes) != checksum {
            let original = original.parse()?;
            let is_extended = |it: &_| keeps_all_code(it, &original).unwrap_or(false);
            extended = ClassFile::parse(offered).ok().filter(is_extended);
            if extended.is_none() {
                return self.leave_alone(name, loaded);
            }
        }
        let mut form = match library.map(|_| setup.forms.marked(name)) {
            None => self.installed.serve(name, setup.forms)?,
            Some(Ok(form)) => form,
            Some(Err(_)) => return self.leave_alone(name, loaded),
        };
        if let Some(tracer) = setup.tracer {
            form = tracer.traced(name, form)?;
        }
        match extended.map(|it| transplant(&ClassFile::parse(&form)?, &it)) {
            None => Ok(form),
            Some(Ok(form)) => Ok(form.into()),
            Some(Err(_)) if self.rights == Rights::Learning => self.leave_alone(name, loaded),
            Some(Err(_)) if setup.changed_by_loaders.lock().unwrap().contains_key(name) => {
                Ok([].into())
            }
            Some(Err(error)) => Err(error).with_context(|| format!("cannot mutate {name}")),
        }
    }

    /// `loaded` is the checksum of what a loader offers. An agent's mock may be the same with any mutant.
    fn leave_alone(&self, name: &str, loaded: Option<u32>) -> Result<Arc<[u8]>> {
        let mut changed_by_loaders = self.setup.changed_by_loaders.lock().unwrap();
        let unmutated = changed_by_loaders.entry(name.into()).or_default();
        unmutated.extend(loaded.filter(|_| self.rights == Rights::Learning));
        let is_mutated = self.launch.on_class_path && self.installed.mutates(name);
        ensure!(
            !is_mutated || loaded.is_none_or(|it| !unmutated.contains(&it)),
            "a class loader rewrites {}, and does not read it from the class path",
            name.replace('/', ".")
        );
        drop(changed_by_loaders);
        match self.setup.tracer {
            Some(tracer) => tracer.traced(name, [].into()),
            None => Ok([].into()),
        }
    }
}
