//! Many copies of a busy JVM, as many as `SNAPSHOT_COPIES` says, and the cost of one.

use std::time::{Duration, Instant};
use std::{env, thread};

use crate::lab::{self, Jvm, Lab, Setup};

const SIDE_BY_SIDE: usize = 2;
const IN_A_ROW: usize = 5;

fn copies() -> Option<usize> {
    env::var("SNAPSHOT_COPIES")
        .ok()
        .map(|count| count.parse().unwrap())
}

#[test]
fn copies_of_a_busy_jvm_are_sound() {
    let (lab, mut jvm) = Lab::start(Setup {
        is_isolated: true,
        is_unprivileged: true,
        ..Setup::default()
    });
    let mut trunk = lab.copy(&mut jvm);
    trunk.prepare("OnThreads busy");
    let snapshots = copies().unwrap_or(100).div_ceil(SIDE_BY_SIDE * IN_A_ROW);
    for _ in 0..snapshots {
        let snapshot = lab.take(&mut trunk).unwrap();
        thread::scope(|scope| {
            for _ in 0..SIDE_BY_SIDE {
                scope.spawn(|| {
                    for _ in 0..IN_A_ROW {
                        assert_eq!(Jvm::copy_of(&snapshot).probe(), "sound");
                    }
                });
            }
        });
    }
    assert_eq!(trunk.probe(), "sound");
    drop((trunk, lab));
    // Otherwise the other tests have children too.
    if copies().is_some() {
        assert_eq!(lab::children(), []);
    }
    println!(
        "{} copies of {snapshots} snapshots",
        snapshots * SIDE_BY_SIDE * IN_A_ROW
    );
}

#[test]
#[ignore = "a measurement"]
fn cost() {
    let median = |mut times: Vec<Duration>| {
        times.sort();
        times[times.len() / 2]
    };
    for method in ["OnThreads counter", "OnThreads large"] {
        for (network, has_folders) in [(false, false), (false, true), (true, true)] {
            let (mut lab, mut jvm) = Lab::start(Setup {
                is_isolated: has_folders,
                ..Setup::default()
            });
            lab.isolation.network = network;
            let mut trunk = lab.copy(&mut jvm);
            trunk.prepare(method);
            let (mut taking, mut starting, mut ending) = (vec![], vec![], vec![]);
            for _ in 0..10 {
                let start = Instant::now();
                let snapshot = lab.take(&mut trunk).unwrap();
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
