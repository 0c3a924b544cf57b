//! Edits that need no mutator. The fuzz targets use this file too.

use opflip::bytecode::classfile::{
    ClassFile, Code, Instruction, Kind, Member, access, descriptor, op,
};
use opflip::mutation::mutant::{Edit, Literal, Mutant, Probe, Step};

/// One mutant for each edit that `edits` finds in a method that can be decoded.
pub fn mutants(
    class: &ClassFile,
    edits: fn(&ClassFile, &Member, &Code) -> Vec<Edit>,
) -> Vec<Mutant> {
    let mut mutants = Vec::new();
    for (method_position, method) in class.methods.iter().enumerate() {
        let Ok(Some(code)) = class.code(method) else {
            continue;
        };
        let lines = code.line_of_each_instruction();
        mutants.extend(edits(class, method, &code).into_iter().map(|edit| Mutant {
            class: class.name().into(),
            method_position,
            method: method.name(&class.pool).into(),
            descriptor: method.descriptor(&class.pool).into(),
            source_file: None,
            line: lines[edit.range.start],
            mutator: "sample",
            description: Default::default(),
            indexes: Default::default(),
            blocks: Default::default(),
            edits: vec![edit],
            elsewhere: Vec::new(),
            id: String::new(),
            behaviour: None,
        }));
    }
    mutants
}

/// Replaces each instruction with itself, so that the switched form needs a frame everywhere.
pub fn identity_edits(_: &ClassFile, _: &Member, code: &Code) -> Vec<Edit> {
    // A second `new` would make another type, and a subroutine may have only one `ret`.
    (code.instructions.iter().enumerate())
        .filter(|(_, instruction)| !matches!(instruction.opcode(), op::NEW | op::JSR | op::RET))
        .map(|(position, instruction)| {
            Edit::at(position, vec![instruction.clone().into()], Probe::Never)
        })
        .collect()
}

/// Forced jumps, which leave dead code; other relations; new constants; and runs of instructions.
pub fn unusual_edits(class: &ClassFile, method: &Member, code: &Code) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (position, instruction) in code.instructions.iter().enumerate() {
        match *instruction {
            Instruction::Jump {
                opcode: original,
                target,
            } if op::negated(original).is_some() => {
                let takes_two = (op::IF_ICMPEQ..=op::IF_ACMPNE).contains(&original);
                for taken in [false, true] {
                    let mut steps = vec![Step::simple(if takes_two { op::POP2 } else { op::POP })];
                    steps.extend(taken.then(|| Step::jump(op::GOTO, target)));
                    edits.push(Edit::at(
                        position,
                        steps,
                        Probe::ForcedJump { original, taken },
                    ));
                }
                if original == op::IF_ICMPLT {
                    edits.extend((op::IF_ICMPEQ..=op::IF_ICMPLE).map(|mutated| {
                        Edit::at(
                            position,
                            vec![Step::jump(mutated, target)],
                            Probe::Comparison { original, mutated },
                        )
                    }));
                }
            }
            Instruction::Push(value) => {
                let larger = Step::Constant(Literal::Int(i32::from(value) + 100_000));
                edits.push(Edit::at(position, vec![larger], Probe::Always));
            }
            _ => {}
        }
    }
    if method.is(access::STATIC)
        && Kind::of(descriptor::return_type(method.descriptor(&class.pool))) == Some(Kind::Int)
    {
        let replacement = vec![Step::simple(op::ICONST_1), Step::simple(op::IRETURN)];
        edits.push(Edit {
            range: 0..code.instructions.len(),
            replacement,
            probe: Probe::Always,
        });
    }
    edits
}
