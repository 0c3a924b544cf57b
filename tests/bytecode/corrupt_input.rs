//! Damaged classes give errors, and never a panic.

use opflip::bytecode::classfile::{ClassFile, Error};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};

use super::exercise;
use super::fixtures::{CLASSIC, MODERN};

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

fn classic() -> Vec<u8> {
    CLASSIC.get("Classic").unwrap().bytes.to_vec()
}

fn damaged_class() -> impl Strategy<Value = Vec<u8>> {
    (
        any::<bool>(),
        prop::collection::vec(any::<(Index, u8)>(), 1..4),
    )
        .prop_map(|(modern, changes)| {
            let mut bytes = if modern {
                MODERN.get("Modern").unwrap().bytes.to_vec()
            } else {
                classic()
            };
            changes
                .into_iter()
                .for_each(|(index, byte)| *index.get_mut(&mut bytes) = byte);
            bytes
        })
}

proptest! {
    #![proptest_config(seeded(2000))]
    #[test]
    fn a_damaged_class_is_refused_or_written_back(bytes in damaged_class()) {
        exercise::read_and_write(&bytes);
    }
}

proptest! {
    #![proptest_config(seeded(200))]
    #[test]
    fn a_damaged_class_is_refused_or_rewritten(bytes in damaged_class()) {
        exercise::mutate(&bytes);
        exercise::rewrite(&bytes);
    }
}

#[test]
fn every_truncation_is_refused_at_an_offset_within_the_file() {
    let bytes = classic();
    for length in 0..bytes.len() {
        let error = ClassFile::parse(&bytes[..length]).unwrap_err();
        assert!(
            matches!(error, Error::Malformed { offset, .. } if offset <= length),
            "{error}"
        );
    }
}

#[test]
fn errors_give_the_cause_and_the_offset() {
    let error_with = |offset: usize, byte| {
        let mut bytes = classic();
        bytes[offset] = byte;
        let class = ClassFile::parse(&bytes);
        class
            .and_then(|class| {
                class
                    .methods
                    .iter()
                    .try_for_each(|m| class.code(m).map(drop))
            })
            .unwrap_err()
            .to_string()
    };
    assert_eq!(
        error_with(0, 0),
        "not a class file: wrong magic number at byte 0"
    );
    assert_eq!(error_with(7, 44), "unknown class version 44 at byte 6");
    assert_eq!(error_with(10, 99), "unknown constant tag 99 at byte 10");
    // iload_0, iload_1, imul, ireturn
    let offset = classic()
        .windows(4)
        .position(|code| code == [26, 27, 104, 172])
        .unwrap();
    assert_eq!(
        error_with(offset, 250),
        format!("unknown opcode 250 at byte {offset}")
    );
}
