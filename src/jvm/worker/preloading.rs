//! Loads in one JVM the classes that another has needed, so that its copies do not each have to.

use anyhow::Result;

use super::message::RunEvent;
use super::wire::Encoder;
use super::{RunObserver, Worker};
use crate::jvm::agent::protocol;

struct Loaded(Vec<String>);

impl RunObserver for Loaded {
    fn see(&mut self, event: RunEvent) {
        if let RunEvent::Loaded(names) = event {
            self.0 = names;
        }
    }
}

impl Worker<'_> {
    /// Without the project's classes, which an agent that starts later may want to change as they load.
    pub fn loaded_classes(&mut self) -> Result<Vec<String>> {
        let mut loaded = Loaded(Vec::new());
        (Encoder::default().byte(protocol::Order::ListClasses as u8))
            .send(self.socket.get_ref())?;
        self.converse(&mut loaded)?;
        let is_foreign = |name: &String| self.setup.program.get(&name.replace('.', "/")).is_none();
        Ok(loaded.0.into_iter().filter(is_foreign).collect())
    }

    pub fn preload(&mut self, classes: &[String]) -> Result<()> {
        let mut order = Encoder::default();
        order.byte(protocol::Order::Preload as u8).strings(classes);
        (order.int(self.setup.options.threads)).send(self.socket.get_ref())?;
        self.converse(&mut ()).map(drop)
    }
}
