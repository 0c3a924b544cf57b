//! Valid classes are read correctly and written back unchanged.

use std::path::Path;

use opflip::bytecode::classfile::{ClassFile, Code, Constant, Instruction, Switch, op};
use opflip::bytecode::program::Program;
use proptest::prelude::*;
use rayon::prelude::*;

use super::corrupt_input::seeded;
use super::exercise;
use super::fixtures::{self, CLASSIC, MODERN};

/// Returns how many classes there are, and how many keep their bytes through decoding and encoding
/// all their code. The others only keep their meaning: their compiler chose longer forms.
fn check(program: &Program) -> (usize, usize) {
    let classes: Vec<_> = program.classes().collect();
    let identical = classes.par_iter().filter(|class| {
        exercise::read_and_write(&class.bytes);
        fixtures::with_code(&class.parse().unwrap(), |_, _| {}) == *class.bytes
    });
    (classes.len(), identical.count())
}

#[test]
fn javacs_output_keeps_its_bytes_through_decoding_and_encoding() {
    for program in [&*CLASSIC, &*MODERN] {
        let (classes, identical) = check(program);
        assert_eq!(identical, classes);
    }
}

#[test]
fn the_jdks_own_classes_round_trip() {
    let settings = crate::harness::jdk::tool("java")
        .args(["-XshowSettings:properties", "-version"])
        .output()
        .unwrap();
    let settings = String::from_utf8_lossy(&settings.stderr);
    let home = Path::new(
        settings
            .lines()
            .find_map(|line| line.trim().strip_prefix("java.home = "))
            .unwrap(),
    );
    let directory = tempfile::tempdir().unwrap();
    let mut jimage = std::process::Command::new(home.join("bin/jimage"));
    jimage.args([
        "extract",
        "--include",
        "regex:/java.base/java/(lang|time)/.*",
        "--dir",
    ]);
    jimage.arg(directory.path()).arg(home.join("lib/modules"));
    assert!(jimage.status().unwrap().success());
    let (classes, identical) =
        check(&Program::read(&[directory.path().join("java.base")], &[]).unwrap());
    assert!(
        classes > 500 && identical * 10 > classes * 9,
        "{identical} of {classes}"
    );
}

/// `OPFLIP_TEST_CLASSES` is a class path.
#[test]
#[ignore = "make test-classes CLASSES=..."]
fn the_given_classes_round_trip() {
    let entries = std::env::var_os("OPFLIP_TEST_CLASSES").unwrap();
    let counts =
        std::env::split_paths(&entries).map(|entry| check(&Program::read(&[entry], &[]).unwrap()));
    let (classes, identical) = counts.fold((0, 0), |sum, count| (sum.0 + count.0, sum.1 + count.1));
    println!("{classes} classes round-trip, {identical} of them through encoding their code too");
    assert!(classes > 0);
}

#[test]
fn names_constants_and_annotations_are_read() {
    let class = MODERN.get("Modern").unwrap().parse().unwrap();
    assert_eq!(
        (class.source_file(), class.super_name()),
        (Some("Modern.java"), Some("java/lang/Object"))
    );
    assert_eq!(
        class.annotations(&class.attributes).unwrap(),
        ["Modern$Note"]
    );
    let holds = |text| {
        (0..class.pool.count())
            .any(|index| class.pool.constant(index) == Some(Constant::String(text)))
    };
    assert!(holds("\0é😀") && holds("\u{fffd}"));
    let handle = class
        .pool
        .constant(class.bootstrap_methods().unwrap()[0].handle);
    assert!(
        matches!(handle, Some(Constant::MethodHandle { member, .. }) if member.owner.starts_with("java/lang/invoke/"))
    );
}

const LENGTH: usize = 40;

fn instruction() -> impl Strategy<Value = Instruction> {
    let slot = || prop_oneof![0..5u16, 254..258u16, any::<u16>()];
    let number = || prop_oneof![-130..130i16, any::<i16>()];
    let local = prop_oneof![
        op::ILOAD..=op::ALOAD,
        op::ISTORE..=op::ASTORE,
        Just(op::RET)
    ];
    let switch = (
        op::TABLESWITCH..=op::LOOKUPSWITCH,
        -9..9,
        prop::collection::vec(0..LENGTH, 1..5),
        0..LENGTH,
    );
    prop_oneof![
        (op::POP..=op::LXOR).prop_map(Instruction::Simple),
        number().prop_map(Instruction::Push),
        (local, slot()).prop_map(|(opcode, slot)| Instruction::Local { opcode, slot }),
        (slot(), number()).prop_map(|(slot, by)| Instruction::Increment { slot, by }),
        (op::IFEQ..=op::JSR, 0..LENGTH)
            .prop_map(|(opcode, target)| Instruction::Jump { opcode, target }),
        switch.prop_map(|(opcode, low, targets, default)| {
            Instruction::Switch(Box::new(Switch {
                opcode,
                default,
                cases: (low..).zip(targets).collect(),
            }))
        }),
    ]
}

fn through_a_class_file(code: &Code) -> Code {
    let class = CLASSIC.get("Classic$Child").unwrap().parse().unwrap();
    let class =
        ClassFile::parse(&fixtures::with_code(&class, |_, old| old.clone_from(code))).unwrap();
    class.code(&class.methods[0]).unwrap().unwrap()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_instructions_are_decoded_as_they_were_encoded(instructions in prop::collection::vec(instruction(), LENGTH)) {
        let code = Code { instructions, ..Code::default() };
        prop_assert_eq!(through_a_class_file(&code), code);
    }

    #[test]
    fn any_string_is_read_as_it_was_added(characters in any::<Vec<char>>()) {
        let text = String::from_iter(characters);
        let mut class = CLASSIC.get("Classic$Child").unwrap().parse().unwrap();
        let index = class.pool.add(Constant::String(&text)).unwrap();
        let class = ClassFile::parse(&class.to_bytes()).unwrap();
        prop_assert_eq!(class.pool.constant(index), Some(Constant::String(&text)));
    }
}

#[test]
fn gotos_are_widened_on_either_side_of_the_limit() {
    for gap in 32_757..32_770 {
        let mut instructions = vec![Instruction::Simple(op::NOP); gap + 2];
        instructions[0] = Instruction::Jump {
            opcode: op::GOTO,
            target: gap + 1,
        };
        instructions[gap + 1] = Instruction::Jump {
            opcode: op::GOTO,
            target: 0,
        };
        let code = Code {
            instructions,
            ..Code::default()
        };
        assert!(through_a_class_file(&code) == code, "a gap of {gap}");
    }
}
