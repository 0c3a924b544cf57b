//! The instruction sequences that all forms share: a mutant's steps, numbers and runtime calls.

use super::splice::Splice;
use crate::bytecode::analysis::frames::type_of;
use crate::bytecode::classfile::{
    Constant, Error, Instruction, Kind, Label, MemberRef, Pool, Result, descriptor, op,
};
use crate::mutation::mutant::{Argument, Edit, Literal, Step, Symbol};

pub(super) const DISCARDS: &str = "java/opflip/Discards";
pub(super) const INFECTION: &str = "java/opflip/Infection";
pub(super) const METER: &str = "java/opflip/Meter";
pub(super) const PROBES: &str = "java/opflip/Probes";
pub(super) const SWITCH: &str = "java/opflip/Switch";

/// The stack that [`Splice::push_number`] may use.
pub(super) const NUMBER_SLOTS: usize = 2;

impl Splice<'_> {
    pub fn simple(&mut self, opcode: u8) {
        self.emit(Instruction::Simple(opcode));
    }

    pub fn emit_all(&mut self, instructions: &[Instruction]) {
        (instructions.iter()).for_each(|instruction| self.emit(instruction.clone()));
    }

    /// Moves the operands to spare locals, and returns the instructions that push them again.
    pub fn set_aside(&mut self, operands: &[Kind]) -> Result<Vec<Instruction>> {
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

    pub fn call(&mut self, owner: &str, name: &str, descriptor: &str) -> Result<()> {
        let index = self.pool.add(Constant::Method(MemberRef {
            owner,
            name,
            descriptor,
        }))?;
        self.emit(Instruction::Invoke {
            opcode: op::INVOKESTATIC,
            index,
        });
        Ok(())
    }

    /// Large numbers are computed, which the JIT folds; as constants they could fill the pool.
    pub fn push_number(&mut self, number: usize) {
        self.reserve_stack(NUMBER_SLOTS);
        if let Ok(small) = i16::try_from(number) {
            return self.emit(Instruction::int(small));
        }
        self.push_number(number >> 15);
        self.emit(Instruction::int(15));
        self.simple(op::ISHL);
        self.emit(Instruction::int((number & 0x7fff) as i16));
        self.simple(op::IOR);
    }

    /// Records that the static field with this mark is about to be used.
    pub fn touch(&mut self, mark: usize) -> Result<()> {
        self.push_number(mark);
        self.call(PROBES, "touch", "(I)V")
    }

    /// `counter` is `tick` for a loop iteration, or `hit` for a mutant's site.
    pub fn meter(&mut self, counter: &str) -> Result<()> {
        self.call(METER, counter, "()V")?;
        self.note_meter_call();
        Ok(())
    }

    /// Copies the instruction at `position`, after a tick if it can close a loop, or a look at the
    /// length if it makes an array.
    pub fn keep_metered(&mut self, position: Label) -> Result<()> {
        let instruction = &self.method.code.instructions[position];
        if instruction.targets().any(|target| target <= position) && instruction.opcode() != op::JSR
        {
            self.meter("tick")?;
        }
        if matches!(instruction.opcode(), op::NEWARRAY | op::ANEWARRAY) {
            self.reserve_stack(1);
            self.simple(op::DUP);
            self.call(METER, "array", "(I)V")?;
        }
        self.keep();
        Ok(())
    }

    pub fn steps(&mut self, steps: &[Step]) -> Result<()> {
        self.reserve_stack(stack_bound(steps));
        for step in steps {
            let instruction = link(step, self.pool)?;
            if let Instruction::Local { slot, .. } = instruction
                && let Some(spare) = slot.checked_sub(self.method.code.max_locals)
            {
                self.scratch_locals(spare.saturating_add(2))?;
            }
            self.emit(instruction);
        }
        Ok(())
    }
}

/// No instruction grows the stack by more than two slots.
pub(super) fn stack_bound(steps: &[Step]) -> usize {
    2 * steps.len()
}

pub(super) fn falls_through(steps: &[Step]) -> bool {
    !matches!(steps.last(), Some(Step::Instruction(last)) if !last.falls_through())
}

/// Refuses an edit that does not lie within a method of `length` instructions.
pub(super) fn check(edit: &Edit, length: usize) -> Result<()> {
    let runs_off = edit.range.end == length && falls_through(&edit.replacement);
    if edit.range.is_empty() || edit.range.end > length || runs_off {
        return Err(Error::invalid_code(format!(
            "an edit of instructions {:?} does not fit its method",
            edit.range
        )));
    }
    Ok(())
}

/// Adds to `pool` what `step` names, and the type that it pushes, which a frame may come to need.
pub(super) fn link(step: &Step, pool: &mut Pool) -> Result<Instruction> {
    Ok(match step {
        Step::Instruction(instruction) => instruction.clone(),
        Step::Constant(literal) => Instruction::Constant({
            if let Literal::String(_) = literal {
                type_of("Ljava/lang/String;", pool)?;
            }
            pool.add(literal.as_constant())?
        }),
        Step::Field { opcode, member } => {
            type_of(&member.descriptor, pool)?;
            Instruction::Field {
                opcode: *opcode,
                index: pool.add(Constant::Field(member_ref(member)))?,
            }
        }
        Step::Invoke {
            opcode,
            member,
            interface,
        } => {
            type_of(descriptor::return_type(&member.descriptor), pool)?;
            let kind = if *interface {
                Constant::InterfaceMethod
            } else {
                Constant::Method
            };
            Instruction::Invoke {
                opcode: *opcode,
                index: pool.add(kind(member_ref(member)))?,
            }
        }
        Step::Type { opcode, class } => Instruction::Type {
            opcode: *opcode,
            index: pool.add(Constant::Class(class))?,
        },
        Step::Dynamic(site) => {
            let mut bootstrap = site.bootstrap.clone();
            bootstrap.arguments[site.position] = match &site.argument {
                Argument::String(text) => pool.add(Constant::String(text))?,
                Argument::Handle { kind, method } => pool.add_handle(*kind, member_ref(method))?,
            };
            Instruction::Invoke {
                opcode: op::INVOKEDYNAMIC,
                index: pool.add_call_site(site.original, bootstrap)?,
            }
        }
    })
}

fn member_ref(symbol: &Symbol) -> MemberRef<'_> {
    MemberRef {
        owner: &symbol.owner,
        name: &symbol.name,
        descriptor: &symbol.descriptor,
    }
}
