//! The probe before a site, which counts the hit and tells whether the mutant would have differed.
//!
//! A probe copies its operands and never jumps, so it leaves the stack as it was and needs no frame.

use super::emit::{INFECTION, NUMBER_SLOTS, PROBES, stack_bound};
use super::splice::Splice;
use crate::classfile::{Instruction, Kind, Result, op};
use crate::mutant::{Probe, Step};

/// Sets of the ways in which two operands can compare. Unequal references are both less and greater.
const LESS: u8 = 1;
const EQUAL: u8 = 2;
const GREATER: u8 = 4;
const ANY: u8 = LESS | EQUAL | GREATER;

#[derive(Clone, Copy, PartialEq)]
enum Operands {
    IntAndZero,
    Ints,
    ReferenceAndNull,
    References,
}

impl Splice<'_> {
    /// A description that does not fit its opcodes counts as always infected, which is safe.
    pub fn probe(&mut self, number: usize, probe: &Probe) -> Result<()> {
        match *probe {
            Probe::Always => self.hit(number, true),
            Probe::Never => self.hit(number, false),
            Probe::Comparison { original, mutated } => {
                match (condition(original), condition(mutated)) {
                    (Some((operands, first)), Some((other, second))) if operands == other => {
                        self.comparison(number, operands, first ^ second)
                    }
                    _ => self.hit(number, true),
                }
            }
            Probe::ForcedJump { original, taken } => match condition(original) {
                Some((operands, jumps)) => {
                    self.comparison(number, operands, if taken { jumps ^ ANY } else { jumps })
                }
                None => self.hit(number, true),
            },
            Probe::Arithmetic { original, mutated } => match binary_operands(original) {
                Some(kinds) if binary_operands(mutated) == Some(kinds) => {
                    self.arithmetic(number, kinds, [original, mutated])
                }
                _ => self.hit(number, true),
            },
            Probe::Negation(opcode) => match Kind::of_arithmetic(opcode) {
                Some(kind) => self.top_differs(
                    number,
                    kind,
                    &[Step::simple(kind.dup_opcode()), Step::simple(opcode)],
                ),
                None => self.hit(number, true),
            },
            Probe::DiffersFrom { kind, ref value } => self.top_differs(number, kind, value),
        }
    }

    pub fn hit(&mut self, number: usize, infected: bool) -> Result<()> {
        self.push_number(number);
        self.emit(Instruction::int(infected.into()));
        self.call(PROBES, "hit", "(IZ)V")
    }

    /// `infected` is the set of comparisons for which the mutant decides otherwise.
    fn comparison(&mut self, number: usize, operands: Operands, infected: u8) -> Result<()> {
        let name = match infected {
            0 | ANY => return self.hit(number, infected == ANY),
            LESS => "less",
            EQUAL => "equal",
            GREATER => "greater",
            _ if infected == LESS | EQUAL => "atMost",
            _ if infected == GREATER | EQUAL => "atLeast",
            _ => "differ",
        };
        let (copy, kind): (&[u8], _) = match operands {
            Operands::IntAndZero => (&[op::DUP, op::ICONST_0], Kind::Int),
            Operands::Ints => (&[op::DUP2], Kind::Int),
            Operands::ReferenceAndNull => (&[op::DUP, op::ACONST_NULL], Kind::Reference),
            Operands::References => (&[op::DUP2], Kind::Reference),
        };
        self.reserve_stack(2 + NUMBER_SLOTS);
        copy.iter().for_each(|&opcode| self.simple(opcode));
        self.report(name, kind, 2, number)
    }

    fn top_differs(&mut self, number: usize, kind: Kind, value: &[Step]) -> Result<()> {
        self.reserve_stack(usize::from(kind.slots()) + stack_bound(value).max(2 + NUMBER_SLOTS));
        self.simple(kind.dup_opcode());
        self.steps(value)?;
        self.report("differ", kind, 2, number)
    }

    /// Computes both results in line, so that the runtime needs no table of opcodes.
    fn arithmetic(
        &mut self,
        number: usize,
        (kind, right_kind): (Kind, Kind),
        opcodes: [u8; 2],
    ) -> Result<()> {
        let left = self.scratch_locals(kind.slots() + right_kind.slots())?;
        let right = left + kind.slots();
        let load_left = Instruction::Local {
            opcode: kind.load_opcode(),
            slot: left,
        };
        let load_right = Instruction::Local {
            opcode: right_kind.load_opcode(),
            slot: right,
        };
        self.reserve_stack(2 * usize::from(kind.slots()) + NUMBER_SLOTS);
        self.emit(Instruction::Local {
            opcode: right_kind.store_opcode(),
            slot: right,
        });
        self.emit(Instruction::Local {
            opcode: kind.store_opcode(),
            slot: left,
        });
        let mut can_throw = false;
        for opcode in opcodes {
            self.emit(load_left.clone());
            self.emit(load_right.clone());
            let name = match opcode {
                op::IDIV | op::LDIV => "quotient",
                op::IREM | op::LREM => "remainder",
                _ => {
                    self.simple(opcode);
                    continue;
                }
            };
            self.call(
                INFECTION,
                name,
                if kind == Kind::Int { "(II)I" } else { "(JJ)J" },
            )?;
            can_throw = true;
        }
        if can_throw {
            self.emit(load_right.clone());
            self.report("differOrThrow", kind, 3, number)?;
        } else {
            self.report("differ", kind, 2, number)?;
        }
        self.emit(load_left);
        self.emit(load_right);
        Ok(())
    }

    /// Calls `Infection.name` with `count` values from the stack and the mutant's number.
    fn report(&mut self, name: &str, kind: Kind, count: usize, number: usize) -> Result<()> {
        let value = ["I", "J", "F", "D", "Ljava/lang/Object;"][kind as usize];
        self.push_number(number);
        self.call(INFECTION, name, &format!("({}I)V", value.repeat(count)))
    }
}

/// What a conditional jump compares, and the comparisons for which it is taken.
fn condition(opcode: u8) -> Option<(Operands, u8)> {
    let (operands, first) = match opcode {
        op::IFEQ..=op::IFLE => (Operands::IntAndZero, op::IFEQ),
        op::IF_ICMPEQ..=op::IF_ICMPLE => (Operands::Ints, op::IF_ICMPEQ),
        op::IF_ACMPEQ | op::IF_ACMPNE => (Operands::References, op::IF_ACMPEQ),
        op::IFNULL | op::IFNONNULL => (Operands::ReferenceAndNull, op::IFNULL),
        _ => return None,
    };
    let taken = [
        EQUAL,
        LESS | GREATER,
        LESS,
        GREATER | EQUAL,
        GREATER,
        LESS | EQUAL,
    ];
    Some((operands, taken[usize::from(opcode - first)]))
}

fn binary_operands(opcode: u8) -> Option<(Kind, Kind)> {
    let kind = Kind::of_arithmetic(opcode)?;
    match opcode {
        op::INEG..=op::DNEG => None,
        op::ISHL..=op::LUSHR => Some((kind, Kind::Int)),
        _ => Some((kind, kind)),
    }
}
