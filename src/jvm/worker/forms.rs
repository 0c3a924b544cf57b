//! What a worker defines in place of the bytes that a class loader offers.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::{Rights, Worker};
use crate::bytecode::classfile::ClassFile;
use crate::jvm::instrument::{keeps_all_code, transplant};

impl Worker<'_> {
    /// Empty, to leave the bytes alone.
    pub(super) fn form(&mut self, name: &str, checksum: u32, offered: &[u8]) -> Result<Arc<[u8]>> {
        let setup = self.setup;
        let library = setup.libraries.get(name);
        let Some(original) = library.or(setup.program.get(name)) else {
            return self.leave_alone(name, checksum);
        };
        let mut extended = None;
        if crc32fast::hash(&original.bytes) != checksum {
            let original = original.parse()?;
            let is_extended = |it: &_| keeps_all_code(it, &original).unwrap_or(false);
            extended = ClassFile::parse(offered).ok().filter(is_extended);
            if extended.is_none() {
                return self.leave_alone(name, checksum);
            }
        }
        let mut form = match library.map(|_| setup.forms.marked(name)) {
            None => self.installed.serve(name, setup.forms)?,
            Some(Ok(form)) => form,
            Some(Err(_)) => return self.leave_alone(name, checksum),
        };
        if let Some(tracer) = setup.tracer {
            form = tracer.traced(name, form)?;
        }
        match extended.map(|it| transplant(&ClassFile::parse(&form)?, &it)) {
            None => Ok(form),
            Some(Ok(form)) => Ok(form.into()),
            Some(Err(_)) if self.rights == Rights::Learning => self.leave_alone(name, checksum),
            Some(Err(_)) if setup.changed_by_loaders.lock().unwrap().contains_key(name) => {
                Ok([].into())
            }
            Some(Err(error)) => Err(error).with_context(|| format!("cannot mutate {name}")),
        }
    }

    fn leave_alone(&self, name: &str, checksum: u32) -> Result<Arc<[u8]>> {
        let mut changed_by_loaders = self.setup.changed_by_loaders.lock().unwrap();
        let unmutated = changed_by_loaders.entry(name.into()).or_default();
        unmutated.extend((self.rights == Rights::Learning).then_some(checksum));
        let is_mutated = self.launch.on_class_path && self.installed.mutates(name);
        ensure!(
            !is_mutated || !unmutated.contains(&checksum),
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
