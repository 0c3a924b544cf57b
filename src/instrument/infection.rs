//! The probe before a site, which counts the hit and tells whether the mutant would have differed.
//!
//! A probe copies its operands and never jumps, so it leaves the stack as it was and needs no frame.

use super::emit::{INFECTION, NUMBER_SLOTS, PROBES, stack_bound};
use super::splice::Splice;
use crate::classfile::relation::{self, EQUAL, GREATER, LESS, ORDERED, Operands};
use crate::classfile::{Instruction, Kind, Result, op};
use crate::mutant::{Literal, Probe, Results, Step};

impl Splice<'_> {
    /// A description that does not fit its opcodes counts as always infected, which is safe.
    pub fn probe(&mut self, number: usize, probe: &Probe) -> Result<()> {
        match *probe {
            Probe::Always | Probe::After(_) => self.hit(number, true),
            Probe::Never => self.hit(number, false),
            Probe::Comparison { original, mutated } => {
                match (relation::of_jump(original), relation::of_jump(mutated)) {
                    (Some((operands, first)), Some((other, second))) if operands == other => {
                        self.comparison(number, operands, first ^ second)
                    }
                    _ => self.hit(number, true),
                }
            }
            Probe::ForcedJump { original, taken } => match relation::of_jump(original) {
                Some((operands, jumps)) => self.comparison(
                    number,
                    operands,
                    if taken { jumps ^ ORDERED } else { jumps },
                ),
                None => self.hit(number, true),
            },
            Probe::Arithmetic { original, mutated } => match binary_operands(original) {
                Some(kinds) if binary_operands(mutated) == Some(kinds) => {
                    let results = Results {
                        operands: vec![kinds.0, kinds.1],
                        kind: kinds.0,
                        sequences: [original, mutated].map(|opcode| vec![Step::simple(opcode)]),
                    };
                    self.results(number, &results)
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
            Probe::Equals(value) => self.top_with("equal", &[value], number),
            Probe::MovedBound { original, bound } => match relation::of_jump(original) {
                Some((Operands::IntAndZero, taken)) => {
                    self.top_with("movedBound", &[bound.into(), taken.into()], number)
                }
                _ => self.hit(number, true),
            },
            Probe::FloatComparison { kind, differing } => {
                self.float_comparison(number, kind, differing)
            }
            Probe::Results(ref results) => self.results(number, results),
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
            0 | ORDERED => return self.hit(number, infected == ORDERED),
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
    fn results(&mut self, number: usize, results: &Results) -> Result<()> {
        let Results {
            operands,
            kind,
            sequences,
        } = results;
        let loads = self.set_aside(operands)?;
        let longest = sequences.iter().map(|steps| stack_bound(steps)).max();
        self.reserve_stack(2 + longest.unwrap_or(0) + 2 + NUMBER_SLOTS);
        let mut can_throw = false;
        for sequence in sequences {
            loads.iter().for_each(|load| self.emit(load.clone()));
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
                self.report("differOrThrow", *kind, 3, number)?;
            }
            None => self.report("differ", *kind, 2, number)?,
        }
        loads.into_iter().for_each(|load| self.emit(load));
        Ok(())
    }

    fn float_comparison(&mut self, number: usize, kind: Kind, differing: u8) -> Result<()> {
        let loads = self.set_aside(&[kind, kind])?;
        self.reserve_stack(3 + NUMBER_SLOTS);
        for load in &loads {
            self.emit(load.clone());
            if kind == Kind::Float {
                self.simple(op::F2D);
            }
        }
        self.emit(Instruction::int(differing.into()));
        self.push_number(number);
        self.call(INFECTION, "related", "(DDII)V")?;
        loads.into_iter().for_each(|load| self.emit(load));
        Ok(())
    }

    /// Calls `Infection.name` with the `int` on top of the stack, `constants` and the mutant's number.
    fn top_with(&mut self, name: &str, constants: &[i32], number: usize) -> Result<()> {
        self.reserve_stack(1 + constants.len() + NUMBER_SLOTS);
        self.simple(op::DUP);
        for &constant in constants {
            self.steps(&[Step::Constant(Literal::Int(constant))])?;
        }
        self.report(name, Kind::Int, 1 + constants.len(), number)
    }

    /// Moves the operands to spare locals, and returns the instructions that push them again.
    fn set_aside(&mut self, operands: &[Kind]) -> Result<Vec<Instruction>> {
        let size = operands.iter().map(|kind| kind.slots()).sum();
        let mut slot = self.scratch_locals(size)? + size;
        let mut loads = Vec::new();
        for kind in operands.iter().rev() {
            slot -= kind.slots();
            let [store, load] = [kind.store_opcode(), kind.load_opcode()]
                .map(|opcode| Instruction::Local { opcode, slot });
            self.emit(store);
            loads.insert(0, load);
        }
        Ok(loads)
    }

    /// Calls `Infection.name` with `count` values from the stack and the mutant's number.
    fn report(&mut self, name: &str, kind: Kind, count: usize, number: usize) -> Result<()> {
        let value = ["I", "J", "F", "D", "Ljava/lang/Object;"][kind as usize];
        self.push_number(number);
        self.call(INFECTION, name, &format!("({}I)V", value.repeat(count)))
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
