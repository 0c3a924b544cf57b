//! Many copies of a busy JVM, as many as `SNAPSHOT_COPIES` says, and the cost of one.

use std::time::{Duration, Instant};
use std::{env, thread};

use crate::client::Snapshot;
use crate::test_jvm::{self, Jvm, Setup, TestJvm};

const SIDE_BY_SIDE: usize = 2;
const PER_SNAPSHOT: usize = 20;

fn copies() -> Option<usize> {
    env::var("SNAPSHOT_COPIES")
        .ok()
        .map(|count| count.parse().unwrap())
}

/// On an overloaded machine the threads may get no turn in which to stop.
fn take_patiently(test_jvm: &TestJvm, jvm: &mut Jvm) -> Snapshot {
    for _ in 0..10 {
        match test_jvm.take(jvm) {
            Err(refusal) if refusal.to_string().starts_with("a thread") => {
                println!("refused: {refusal}")
            }
            snapshot => return snapshot.unwrap(),
        }
    }
    panic!("refused again and again");
}

fn check_copies(snapshot: &Snapshot, in_a_row: usize) {
    thread::scope(|scope| {
        for _ in 0..SIDE_BY_SIDE {
            scope.spawn(|| {
                for _ in 0..in_a_row {
                    assert_eq!(Jvm::copy_of(snapshot).probe(), "sound");
                }
            });
        }
    });
}

#[test]
fn copies_of_a_busy_jvm_are_sound() {
    let (test_jvm, mut jvm) = TestJvm::start(Setup {
        is_isolated: true,
        is_unprivileged: true,
        ..Setup::default()
    });
    let mut trunk = test_jvm.copy(&mut jvm);
    trunk.prepare("OnThreads busy");
    let snapshots = copies().unwrap_or(100).div_ceil(PER_SNAPSHOT);
    for _ in 0..snapshots {
        trunk.order("work");
        let snapshot = take_patiently(&test_jvm, &mut trunk);
        check_copies(&snapshot, 1);
        // It would take most of the processor from the others.
        trunk.order("rest");
        check_copies(&snapshot, PER_SNAPSHOT / SIDE_BY_SIDE - 1);
    }
    assert_eq!(trunk.probe(), "sound");
    drop((trunk, test_jvm));
    // Otherwise the other tests have children too.
    if copies().is_some() {
        assert_eq!(test_jvm::children(), []);
    }
    println!(
        "{} copies of {snapshots} snapshots",
        snapshots * PER_SNAPSHOT
    );
}

#[test]
#[ignore = "make snapshot-cost"]
fn cost() {
    let median = |mut times: Vec<Duration>| {
        times.sort();
        times[times.len() / 2]
    };
    for method in ["OnThreads counter", "OnThreads large"] {
        for (network, has_folders) in [(false, false), (false, true), (true, true)] {
            let (mut test_jvm, mut jvm) = TestJvm::start(Setup {
                is_isolated: has_folders,
                ..Setup::default()
            });
            test_jvm.isolation.network = network;
            let mut trunk = test_jvm.copy(&mut jvm);
            trunk.prepare(method);
            let (mut taking, mut starting, mut ending) = (vec![], vec![], vec![]);
            for _ in 0..10 {
                let start = Instant::now();
                let snapshot = test_jvm.take(&mut trunk).unwrap();
                taking.push(start.elapsed());
                for _ in 0..5 {
                    let start = Instant::now();
                    let mut copy = Jvm::copy_of(&snapshot);
                    copy.probe();
                    starting.push(start.elapsed());
                    let start = Instant::now();
                    drop(copy);
                    ending.push(start.elapsed());
                }
            }
            let [take, start, end] = [taking, starting, ending].map(median);
            println!(
                "{method}, folders {has_folders}, network {network}: take {take:.1?}, copy {start:.1?}, kill {end:.1?}"
            );
        }
    }
}
