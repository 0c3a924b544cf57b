//! The probe before a site, which counts the hit and tells whether the mutant would have differed.
//!
//! A probe copies its operands and never jumps, so it leaves the stack as it was and needs no frame.

use super::emit::{INFECTION, NUMBER_SLOTS, stack_bound};
use super::propagation::{self, Decision};
use super::splice::Splice;
use crate::bytecode::classfile::relation::{
    self, EQUAL, GREATER, LESS, ORDERED, Operands, UNORDERED,
};
use crate::bytecode::classfile::{Instruction, Kind, Label, Result, op};
use crate::jvm::agent::protocol::{DISCARDED, INFECTED, REACHED};
use crate::mutation::mutant::{Literal, Probe, Results, Step};

/// What is known of a site besides its probe.
#[derive(Default)]
pub(super) struct Surroundings<'a> {
    /// The position of the site, if the code that follows it is the same with the mutant.
    pub followed_from: Option<Label>,
    /// The local that holds the *ceiling* for the method's result: the state that a difference leads to.
    pub result_ceiling: Option<u16>,
    pub compared: Option<&'a Compared>,
}

/// The operands of the `lcmp`, `fcmp` or `dcmp` whose result a jump tests.
pub(super) struct Compared {
    kind: Kind,
    loads: Vec<Instruction>,
    /// What NaN counts as.
    unordered: u8,
}

impl Splice<'_> {
    /// A description that does not fit its opcodes counts as always infected, which is safe.
    pub fn probe(&mut self, number: usize, probe: &Probe, around: &Surroundings) -> Result<()> {
        match *probe {
            Probe::Always | Probe::After(_) => self.hit(number, true),
            Probe::Never => self.hit(number, false),
            Probe::Comparison { original, mutated } => {
                match (relation::of_jump(original), relation::of_jump(mutated)) {
                    (Some((operands, first)), Some((other, second))) if operands == other => {
                        self.comparison(number, operands, first ^ second, around)
                    }
                    _ => self.hit(number, true),
                }
            }
            Probe::ForcedJump { original, taken } => match relation::of_jump(original) {
                Some((operands, jumps)) => {
                    let differing = if taken { jumps ^ ORDERED } else { jumps };
                    self.comparison(number, operands, differing, around)
                }
                None => self.hit(number, true),
            },
            Probe::Arithmetic { original, mutated } => match binary_operands(original) {
                Some(kinds) if binary_operands(mutated) == Some(kinds) => {
                    self.arithmetic(number, kinds, [original, mutated], around)
                }
                _ => self.hit(number, true),
            },
            Probe::Negation(opcode) => match Kind::of_arithmetic(opcode) {
                Some(kind) => {
                    let results = Results {
                        operands: vec![kind],
                        kind,
                        sequences: [vec![Step::simple(opcode)], Vec::new()],
                    };
                    self.results(number, &results)
                }
                None => self.hit(number, true),
            },
            Probe::Returns { kind, ref value } => self.returns(number, kind, value, around),
            Probe::Equals(value) => {
                self.top_with(&[value, INFECTED.into()])?;
                self.report("equal", Kind::Int, 1, number)
            }
            Probe::MovedBound { original, bound } => match relation::of_jump(original) {
                Some((Operands::IntAndZero, taken)) => {
                    self.top_with(&[bound.into(), taken.into()])?;
                    self.report("movedBound", Kind::Int, 1, number)
                }
                _ => self.hit(number, true),
            },
            Probe::FloatComparison { kind, differing } => {
                let loads = self.copy_operands(&[kind, kind])?;
                self.reserve_stack(4 + 2 + NUMBER_SLOTS);
                self.emit_all(&loads);
                self.compare(number, kind, differing, None)
            }
            Probe::Results(ref results) => self.results(number, results),
        }
    }

    pub fn hit(&mut self, number: usize, infected: bool) -> Result<()> {
        self.reserve_stack(1 + NUMBER_SLOTS);
        self.emit(Instruction::int(if infected { INFECTED } else { REACHED }));
        self.push_number(number);
        self.call(INFECTION, "hit", "(II)V")
    }

    /// If `opcode` compares wide or floating operands, copies them for the probes of the next instruction.
    pub fn keep_compared(&mut self, opcode: u8) -> Result<Option<Compared>> {
        let (kind, unordered) = match opcode {
            op::LCMP => (Kind::Long, 0),
            op::FCMPL => (Kind::Float, LESS),
            op::FCMPG => (Kind::Float, GREATER),
            op::DCMPL => (Kind::Double, LESS),
            op::DCMPG => (Kind::Double, GREATER),
            _ => return Ok(None),
        };
        Ok(Some(Compared {
            kind,
            loads: self.copy_operands(&[kind, kind])?,
            unordered,
        }))
    }

    /// `differing` is the set of relations for which the mutant decides otherwise.
    fn comparison(
        &mut self,
        number: usize,
        operands: Operands,
        mut differing: u8,
        around: &Surroundings,
    ) -> Result<()> {
        if differing == 0 {
            return self.hit(number, false);
        }
        let (copy, mut kind): (&[u8], _) = match operands {
            Operands::IntAndZero => (&[op::DUP, op::ICONST_0], Kind::Int),
            Operands::Ints => (&[op::DUP2], Kind::Int),
            Operands::ReferenceAndNull => (&[op::DUP, op::ACONST_NULL], Kind::Reference),
            Operands::References => (&[op::DUP2], Kind::Reference),
        };
        match around.compared.filter(|_| operands == Operands::IntAndZero) {
            Some(compared) => {
                self.emit_all(&compared.loads);
                kind = compared.kind;
                if differing & compared.unordered != 0 {
                    differing |= UNORDERED;
                }
            }
            None => copy.iter().for_each(|&opcode| self.simple(opcode)),
        }
        self.reserve_stack(2 * usize::from(kind.slots()) + 2 + NUMBER_SLOTS);
        let ways_meet =
            (around.followed_from).and_then(|at| propagation::ways_meet(self.method, at));
        self.compare(number, kind, differing, ways_meet)
    }

    /// With both operands on the stack.
    fn compare(
        &mut self,
        number: usize,
        kind: Kind,
        differing: u8,
        ways_meet: Option<Vec<Step>>,
    ) -> Result<()> {
        // A probe for one relation costs less than the general one while the mutant does not differ.
        let name = match (kind, differing) {
            (Kind::Reference, _) => None,
            (_, EQUAL) => Some("equal"),
            (Kind::Int, LESS) => Some("less"),
            (Kind::Int, GREATER) => Some("greater"),
            (Kind::Int, _) if differing == LESS | EQUAL => Some("atMost"),
            (Kind::Int, _) if differing == GREATER | EQUAL => Some("atLeast"),
            (Kind::Int, _) if differing == LESS | GREATER => Some("unequal"),
            _ => None,
        };
        if name.is_none() {
            self.emit(Instruction::int(differing.into()));
        }
        self.emit(Instruction::int(INFECTED));
        if let Some(steps) = ways_meet {
            self.reserve_stack(4 + 2 + steps.len());
            self.steps(&steps)?;
            self.simple(op::ISUB);
        }
        let ints = 1 + usize::from(name.is_none());
        self.report(name.unwrap_or("compare"), kind, ints, number)
    }

    fn arithmetic(
        &mut self,
        number: usize,
        (kind, right): (Kind, Kind),
        opcodes: [u8; 2],
        around: &Surroundings,
    ) -> Result<()> {
        let can_throw = (opcodes.iter()).any(|opcode| matches!(*opcode, op::IDIV | op::IREM));
        let decision = (around.followed_from)
            .filter(|_| kind == Kind::Int && !can_throw)
            .and_then(|at| propagation::comparison_of_result(self.method, at));
        let below = decision.as_ref().map_or(0, |decision| decision.takes - 1);
        let mut loads = Vec::new();
        if kind.slots() == 1 && decision.is_none() {
            self.simple(op::DUP2);
        } else {
            loads = self.copy_operands(&[vec![Kind::Int; below], vec![kind, right]].concat())?;
            self.emit_all(&loads[below..]);
        }
        if right != kind {
            self.simple(op::I2L);
        }
        self.reserve_stack(2 * usize::from(kind.slots()) + 2 + NUMBER_SLOTS);
        // As `Arithmetic.java` numbers them.
        let [original, mutated] = opcodes.map(|opcode| i16::from(opcode - kind as u8 - op::IADD));
        self.emit(Instruction::int(original << 8 | mutated));
        match decision {
            Some(decision) => self.ceiling_by(&decision, &loads, opcodes)?,
            None => self.emit(Instruction::int(INFECTED)),
        }
        self.report("compute", kind, 2, number)
    }

    /// Pushes `INFECTED` if the two operators make the comparison go different ways.
    fn ceiling_by(
        &mut self,
        decision: &Decision,
        loads: &[Instruction],
        opcodes: [u8; 2],
    ) -> Result<()> {
        self.reserve_stack(4 + loads.len() + decision.steps.len());
        for opcode in opcodes {
            self.emit_all(loads);
            self.simple(opcode);
            self.steps(&decision.steps)?;
        }
        self.simple(op::IXOR);
        self.emit(Instruction::int(DISCARDED));
        self.simple(op::IADD);
        Ok(())
    }

    fn returns(
        &mut self,
        number: usize,
        kind: Kind,
        value: &[Step],
        around: &Surroundings,
    ) -> Result<()> {
        let slots = usize::from(kind.slots());
        self.reserve_stack(slots + stack_bound(value).max(slots + 1 + NUMBER_SLOTS));
        self.simple(kind.dup_opcode());
        self.steps(value)?;
        self.emit(match around.result_ceiling {
            Some(slot) => Instruction::Local {
                opcode: op::ILOAD,
                slot,
            },
            None => Instruction::int(INFECTED),
        });
        self.report("replace", kind, 1, number)
    }

    fn results(&mut self, number: usize, results: &Results) -> Result<()> {
        let Results {
            operands,
            kind,
            sequences,
        } = results;
        let loads = self.set_aside(operands)?;
        let longest = sequences.iter().map(|steps| stack_bound(steps)).max();
        self.reserve_stack(2 + longest.unwrap_or(0).max(2) + 2 + NUMBER_SLOTS);
        let mut can_throw = false;
        for sequence in sequences {
            self.emit_all(&loads);
            for step in sequence {
                let name = match step {
                    Step::Instruction(Instruction::Simple(op::IDIV | op::LDIV)) => "quotient",
                    Step::Instruction(Instruction::Simple(op::IREM | op::LREM)) => "remainder",
                    _ => {
                        self.steps(std::slice::from_ref(step))?;
                        continue;
                    }
                };
                self.call(
                    INFECTION,
                    name,
                    if *kind == Kind::Int { "(II)I" } else { "(JJ)J" },
                )?;
                can_throw = true;
            }
        }
        match loads.last().filter(|_| can_throw) {
            Some(divisor) => {
                self.emit(divisor.clone());
                self.push_number(number);
                let descriptor = if *kind == Kind::Int {
                    "(IIII)V"
                } else {
                    "(JJJI)V"
                };
                self.call(INFECTION, "differOrThrow", descriptor)?;
            }
            None => {
                self.emit(Instruction::int(INFECTED));
                self.report("replace", *kind, 1, number)?;
            }
        }
        self.emit_all(&loads);
        Ok(())
    }

    /// Pushes a copy of the `int` on top of the stack, and `constants`.
    fn top_with(&mut self, constants: &[i32]) -> Result<()> {
        self.reserve_stack(1 + constants.len() + NUMBER_SLOTS);
        self.simple(op::DUP);
        (constants.iter()).try_for_each(|&value| self.steps(&[Step::Constant(Literal::Int(value))]))
    }

    /// As `set_aside`, but they stay on the stack too.
    fn copy_operands(&mut self, operands: &[Kind]) -> Result<Vec<Instruction>> {
        let loads = self.set_aside(operands)?;
        self.emit_all(&loads);
        Ok(loads)
    }

    /// Calls `Infection.name` with two values of a kind, some `int`s, and the mutant's number.
    fn report(&mut self, name: &str, kind: Kind, ints: usize, number: usize) -> Result<()> {
        let value = ["I", "J", "F", "D", "Ljava/lang/Object;"][kind as usize];
        self.push_number(number);
        let descriptor = format!("({value}{value}{}I)V", "I".repeat(ints));
        self.call(INFECTION, name, &descriptor)
    }
}

fn binary_operands(opcode: u8) -> Option<(Kind, Kind)> {
    let kind = Kind::of_arithmetic(opcode)?;
    match opcode {
        op::INEG..=op::DNEG => None,
        op::ISHL..=op::LUSHR => Some((kind, Kind::Int)),
        _ => Some((kind, kind)),
    }
}
