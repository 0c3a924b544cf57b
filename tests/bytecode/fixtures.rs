//! Java sources compiled for the tests, and the program and mutants that they make.

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use opflip::bytecode::classfile::{ClassFile, Code, Instruction, op};
use opflip::bytecode::program::Program;
use opflip::mutation::mutant::Mutant;

use super::sample_edits;
use crate::harness::{catalog, jdk, testdata};

pub static CLASSIC: LazyLock<Program> = LazyLock::new(|| compile("classic/Classic.java", "8"));
pub static MODERN: LazyLock<Program> = LazyLock::new(|| compile("modern/Modern.java", "17"));

pub fn source(path: &str) -> PathBuf {
    testdata("bytecode").join(path)
}

pub fn compile(path: &str, release: &str) -> Program {
    let classes = jdk::classes_of(&[source(path)], &["-g", "--release", release]);
    Program::read(&[classes.path().into()], &[]).unwrap()
}

/// Compiles one class from text.
pub fn compile_text(name: &str, text: &str, release: &str) -> Program {
    let classes = jdk::classes_of_text(name, text, &["-g", "--release", release]);
    Program::read(&[classes.path().into()], &[]).unwrap()
}

/// `program` with each class passed through `edit`.
pub fn edited(program: &Program, edit: impl Fn(ClassFile) -> Vec<u8>) -> Program {
    let directory = tempfile::tempdir().unwrap();
    for class in program.classes() {
        let file = directory.path().join(format!("{}.class", class.name));
        fs::write(file, edit(class.parse().unwrap())).unwrap();
    }
    Program::read(&[directory.path().into()], &[]).unwrap()
}

/// The bytes of `class` after `edit` has changed the code of the methods that it wants to.
pub fn with_code(class: &ClassFile, edit: impl Fn(&str, &mut Code)) -> Vec<u8> {
    let mut pool = class.pool.clone();
    let bodies = class.methods.iter().map(|method| {
        let mut code = class.code(method).unwrap()?;
        edit(method.name(&class.pool), &mut code);
        Some(code.encode(&mut pool).unwrap())
    });
    let bodies: Vec<_> = bodies.collect();
    class.to_bytes_with(&pool, |position| bodies[position].as_deref())
}

/// [`CLASSIC`] as a compiler of an old version would write it: no frames, and a subroutine.
pub fn classic_of_version(major_version: u16) -> Program {
    edited(&CLASSIC, |mut class| {
        class.major_version = major_version;
        with_code(&class, |name, code| {
            code.frames.clear();
            code.table_names
                .retain(|&name| class.pool.utf8(name) != Some("StackMapTable"));
            if name == "subroutine" {
                *code = subroutine_calls();
            }
        })
    })
}

/// Twice runs a subroutine that does `if (a < b) a += b`, and returns `a`.
fn subroutine_calls() -> Code {
    let local = |opcode, slot| Instruction::Local { opcode, slot };
    let jump = |opcode, target| Instruction::Jump { opcode, target };
    let instructions = vec![
        jump(op::JSR, 4),
        jump(op::JSR, 4),
        local(op::ILOAD, 0),
        Instruction::Simple(op::IRETURN),
        local(op::ASTORE, 2),
        local(op::ILOAD, 0),
        local(op::ILOAD, 1),
        jump(op::IF_ICMPGE, 12),
        local(op::ILOAD, 0),
        local(op::ILOAD, 1),
        Instruction::Simple(op::IADD),
        local(op::ISTORE, 0),
        local(op::RET, 2),
    ];
    Code {
        max_stack: 2,
        max_locals: 3,
        instructions,
        ..Code::default()
    }
}

/// The mutants that a run would test.
pub fn catalogued_mutants(program: &Program) -> Vec<Mutant> {
    catalog(program, &[]).mutants
}

pub fn mutants_of(program: &Program, mutators: &str) -> Vec<Mutant> {
    catalog(program, &["--mutators", mutators]).mutants
}

/// With those that filters leave out.
pub fn unfiltered_mutants(program: &Program, mutators: &str) -> Vec<Mutant> {
    let catalog = catalog(program, &["--mutators", mutators]);
    let filtered = catalog.filtered.into_iter().map(|filtered| filtered.mutant);
    catalog.mutants.into_iter().chain(filtered).collect()
}

/// Those, and edits of the shapes that no default mutator makes.
pub fn all_mutants(program: &Program) -> Vec<Mutant> {
    let mut mutants = catalogued_mutants(program);
    for class in program.classes() {
        mutants.extend(sample_edits::mutants(
            &class.parse().unwrap(),
            sample_edits::unusual_edits,
        ));
    }
    mutants
}
