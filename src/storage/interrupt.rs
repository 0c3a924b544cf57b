//! What Ctrl-C, SIGTERM and SIGHUP do. They end the process once it has cleaned up, unless some
//! work has taken them over to stop in its own way.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, Once, PoisonError, Weak};

pub const EXIT_CODE: u8 = 130;

type Action = dyn Fn() + Send + Sync;

static HAS_COME: AtomicBool = AtomicBool::new(false);
static CLEANUPS: Mutex<Vec<Weak<Action>>> = Mutex::new(Vec::new());
static TAKEOVERS: Mutex<Vec<Weak<Action>>> = Mutex::new(Vec::new());

/// An action that an interrupt runs before the process ends, or else when this is dropped.
pub struct Cleanup(Option<Arc<Action>>);

impl Cleanup {
    pub fn new(action: impl Fn() + Send + Sync + 'static) -> Self {
        Self(Some(register(&CLEANUPS, Arc::new(action))))
    }
}

impl Drop for Cleanup {
    fn drop(&mut self) {
        deferred(|| self.0.take().filter(|_| has_come()).map(|action| action()));
    }
}

/// While it lives, an interrupt runs its action and ends nothing.
pub struct Takeover(#[expect(dead_code, reason = "it keeps the action alive")] Arc<Action>);

impl Takeover {
    /// Runs the action at once if an interrupt has come already.
    pub fn new(action: impl Fn() + Send + Sync + 'static) -> Self {
        let action = register(&TAKEOVERS, Arc::new(action));
        if has_come() {
            action();
        }
        Self(action)
    }
}

pub fn has_come() -> bool {
    HAS_COME.load(Ordering::SeqCst)
}

/// Acts as a signal does.
pub fn raise() {
    deferred(|| {
        HAS_COME.store(true, Ordering::SeqCst);
        let takeovers = alive(&TAKEOVERS);
        takeovers.iter().for_each(|action| action());
        if takeovers.is_empty() {
            alive(&CLEANUPS).iter().rev().for_each(|action| action());
            std::process::exit(EXIT_CODE.into());
        }
    });
}

/// An interrupt waits for `work`, which does not begin once the process is ending.
pub fn deferred<T>(work: impl FnOnce() -> T) -> T {
    static TURN: Mutex<()> = Mutex::new(());
    thread_local!(static HAS_TURN: Cell<bool> = const { Cell::new(false) });
    static HANDLER: Once = Once::new();
    HANDLER.call_once(set_handler);
    if HAS_TURN.get() {
        return work();
    }
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    HAS_TURN.set(true);
    let result = work();
    HAS_TURN.set(false);
    result
}

fn register(list: &Mutex<Vec<Weak<Action>>>, action: Arc<Action>) -> Arc<Action> {
    deferred(|| {
        let mut list = list.lock().unwrap();
        list.retain(|it| it.strong_count() > 0);
        list.push(Arc::downgrade(&action));
    });
    action
}

fn alive(list: &Mutex<Vec<Weak<Action>>>) -> Vec<Arc<Action>> {
    Vec::from_iter(list.lock().unwrap().iter().filter_map(Weak::upgrade))
}

fn set_handler() {
    // SAFETY: ignoring a signal runs no code.
    #[cfg(unix)]
    let ignore_hangup = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    #[cfg(unix)]
    let is_under_nohup = ignore_hangup() == libc::SIG_IGN;
    ctrlc::set_handler(raise).expect("it is the only handler");
    #[cfg(unix)]
    if is_under_nohup {
        ignore_hangup();
    }
}
