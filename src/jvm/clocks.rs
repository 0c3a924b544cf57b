//! Which test classes may have a time limit that is written by hand.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use regex::bytes::Regex;

use crate::bytecode::classfile::any_class_reference;
use crate::bytecode::program::{Program, Role};

/// What a class calls if it measures a time, or goes on after waiting for one. A framework's own limit is no
/// sign, since its failure says what it is.
const SIGNS: &str = concat!(
    "nanoTime|currentTimeMillis|toEpochMilli|Stop[wW]atch|sleep|Awaitility|VerificationWithTimeout",
    r"|TimeUnit;\)(Z|Ljava/lang/Object;)|Temporal;\)(J|Ljava/time/Duration;)",
);

/// The dotted names of the tests' classes that use a clock, or use another of them that does.
pub fn clock_users(program: &Program, test_classes: &[String]) -> HashSet<String> {
    let signs = Regex::new(SIGNS).expect("it is a constant");
    let is_test = HashSet::<_>::from_iter(test_classes.iter().map(|it| it.replace('.', "/")));
    let classes =
        (program.classes()).filter(|it| it.role == Role::Test || is_test.contains(&it.name));
    let users = RefCell::new(HashMap::<_, Vec<_>>::new());
    let mut pending = Vec::new();
    for class in classes {
        pending.extend(signs.is_match(&class.bytes).then_some(&class.name));
        let _ = any_class_reference(&class.bytes, |name| {
            if let Some(used) = str::from_utf8(name).ok().and_then(|it| program.get(it)) {
                (users.borrow_mut().entry(&used.name).or_default()).push(&class.name);
            }
            false
        });
    }
    let (mut users, mut found) = (users.into_inner(), HashSet::new());
    while let Some(class) = pending.pop() {
        found.insert(class.replace('/', "."));
        pending.extend(users.remove(class).unwrap_or_default());
    }
    found
}
