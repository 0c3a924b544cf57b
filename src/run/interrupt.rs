//! Ctrl-C and SIGTERM stop the JVMs of the run that is under way, and of any later one.

use std::sync::{Arc, Mutex, Weak};

use crate::jvm::worker::reaper::Reaper;

struct Interrupts {
    is_handled: bool,
    has_come: bool,
    reaper: Weak<Reaper>,
}

static STATE: Mutex<Interrupts> = Mutex::new(Interrupts {
    is_handled: false,
    has_come: false,
    reaper: Weak::new(),
});

pub fn pass_on_to(reaper: &Arc<Reaper>) -> Result<(), ctrlc::Error> {
    let mut state = STATE.lock().unwrap();
    if !state.is_handled {
        ctrlc::set_handler(|| {
            let mut state = STATE.lock().unwrap();
            state.has_come = true;
            state.reaper.upgrade().inspect(|reaper| reaper.stop_all());
        })?;
        state.is_handled = true;
    }
    state.reaper = Arc::downgrade(reaper);
    if state.has_come {
        reaper.stop_all();
    }
    Ok(())
}
