//! What each instruction does to the types in the locals and on the stack.

use super::frames::type_of;
use crate::bytecode::classfile::{
    Constant, Error, Instruction, Kind, Label, Pool, Result, Type, descriptor, op,
};

/// In the order of the JVM's opcode families.
const NUMBERS: [Type; 4] = [Type::Int, Type::Long, Type::Float, Type::Double];

/// An object of unknown class, which arises where paths meet without a frame. No entry has index 0.
pub(super) const SOME_OBJECT: Type = Type::Object(0);

/// Works in slots, as the JVM does: a long or a double is followed by `Top`.
pub(super) struct Machine<'a> {
    pub locals: Vec<Type>,
    pub stack: Vec<Type>,
    /// The height of the stack when operands were last taken off it.
    pub floor: usize,
    pub pool: &'a mut Pool,
    this_class: u16,
    instructions: &'a [Instruction],
}

pub(super) fn is_wide(item: Type) -> bool {
    matches!(item, Type::Long | Type::Double)
}

fn size(item: Type) -> usize {
    1 + usize::from(is_wide(item))
}

fn append(slots: &mut Vec<Type>, item: Type) {
    slots.push(item);
    if is_wide(item) {
        slots.push(Type::Top);
    }
}

fn slots_of(field_descriptor: &str) -> usize {
    Kind::of(field_descriptor).map_or(0, |kind| kind.slots().into())
}

fn bad_constant() -> Error {
    Error::invalid_code("an instruction names the wrong kind of constant")
}

impl<'a> Machine<'a> {
    pub fn new(this_class: u16, pool: &'a mut Pool, instructions: &'a [Instruction]) -> Self {
        Self {
            locals: Vec::new(),
            stack: Vec::new(),
            floor: 0,
            this_class,
            pool,
            instructions,
        }
    }

    /// Starts again from a frame's items.
    pub fn reset(&mut self, locals: &[Type], stack: &[Type]) {
        for (slots, items) in [(&mut self.locals, locals), (&mut self.stack, stack)] {
            slots.clear();
            items.iter().for_each(|&item| append(slots, item));
        }
    }

    pub fn execute(&mut self, position: Label) -> Result<()> {
        let (popped, pushed) = match self.instructions[position] {
            Instruction::Simple(opcode @ op::DUP..=op::SWAP) => return self.shuffle(opcode),
            Instruction::Simple(op::AALOAD) => (2, Some(self.element_type()?)),
            Instruction::Simple(opcode) => simple_effect(opcode),
            Instruction::Push(_) => (0, Some(Type::Int)),
            Instruction::Constant(index) => (0, self.constant_type(index)?),
            Instruction::Local {
                opcode: op::RET, ..
            }
            | Instruction::Jump {
                opcode: op::JSR, ..
            } => {
                return Err(Error::invalid_code("frames cannot describe a subroutine"));
            }
            Instruction::Local {
                opcode: op::ALOAD,
                slot,
            } => (
                0,
                Some(
                    self.locals
                        .get(usize::from(slot))
                        .copied()
                        .unwrap_or(Type::Top),
                ),
            ),
            Instruction::Local {
                opcode: opcode @ op::ILOAD..=op::DLOAD,
                ..
            } => (0, Some(NUMBERS[usize::from(opcode - op::ILOAD)])),
            Instruction::Local { opcode, slot } => return self.store(opcode, slot.into()),
            Instruction::Increment { .. }
            | Instruction::Jump {
                opcode: op::GOTO, ..
            } => (0, None),
            Instruction::Jump {
                opcode: op::IF_ICMPEQ..=op::IF_ACMPNE,
                ..
            } => (2, None),
            Instruction::Jump { .. } | Instruction::Switch(_) => (1, None),
            Instruction::Field { opcode, index } => {
                let field = self
                    .pool
                    .descriptor(index)
                    .ok_or_else(bad_constant)?
                    .to_owned();
                let receiver = usize::from(opcode >= op::GETFIELD);
                match opcode {
                    op::GETSTATIC | op::GETFIELD => (receiver, type_of(&field, self.pool)?),
                    _ => (receiver + slots_of(&field), None),
                }
            }
            Instruction::Invoke { opcode, index } => return self.invoke(opcode, index),
            Instruction::Type {
                opcode: op::NEW, ..
            } => (0, Some(Type::Uninitialized(position))),
            Instruction::Type {
                opcode: op::CHECKCAST,
                index,
            } => (1, Some(Type::Object(index))),
            Instruction::Type {
                opcode: op::ANEWARRAY,
                index,
            } => {
                let array = match self.pool.class_name(index).ok_or_else(bad_constant)? {
                    element if element.starts_with('[') => format!("[{element}"),
                    element => format!("[L{element};"),
                };
                (1, type_of(&array, self.pool)?)
            }
            Instruction::Type { .. } => (1, Some(Type::Int)),
            Instruction::NewArray(element) => {
                let arrays = ["[Z", "[C", "[F", "[D", "[B", "[S", "[I", "[J"];
                let array = arrays.get(usize::from(element.wrapping_sub(4)));
                let array = array
                    .ok_or_else(|| Error::invalid_code(format!("unknown array type {element}")))?;
                (1, type_of(array, self.pool)?)
            }
            Instruction::MultiNewArray { index, dimensions } => {
                (dimensions.into(), Some(Type::Object(index)))
            }
        };
        self.replace(popped, pushed)
    }

    /// The index of the slot that is `depth` below the free end of the stack.
    fn below(&self, depth: usize) -> Result<usize> {
        self.stack
            .len()
            .checked_sub(depth)
            .ok_or_else(|| Error::invalid_code("the stack underflows"))
    }

    fn replace(&mut self, popped: usize, pushed: Option<Type>) -> Result<()> {
        self.floor = self.below(popped)?;
        self.stack.truncate(self.floor);
        if let Some(item) = pushed {
            append(&mut self.stack, item);
        }
        Ok(())
    }

    fn shuffle(&mut self, opcode: u8) -> Result<()> {
        if opcode == op::SWAP {
            let lower = self.below(2)?;
            self.stack.swap(lower, lower + 1);
        } else {
            let variant = usize::from(opcode - op::DUP);
            let (copied, passed) = (1 + variant / 3, variant % 3);
            let place = self.below(copied + passed)?;
            self.stack.extend_from_within(place + passed..);
            self.stack[place..].rotate_right(copied);
        }
        Ok(())
    }

    fn store(&mut self, opcode: u8, slot: usize) -> Result<()> {
        let item = match NUMBERS.get(usize::from(opcode - op::ISTORE)) {
            Some(&number) => number,
            None => self.stack[self.below(1)?],
        };
        self.replace(size(item), None)?;
        let end = slot + size(item);
        self.locals.resize(self.locals.len().max(end), Type::Top);
        self.locals[slot..end].fill(Type::Top);
        self.locals[slot] = item;
        if slot > 0 && is_wide(self.locals[slot - 1]) {
            self.locals[slot - 1] = Type::Top;
        }
        Ok(())
    }

    fn invoke(&mut self, opcode: u8, index: u16) -> Result<()> {
        let method = self.pool.descriptor(index).ok_or_else(bad_constant)?;
        let has_receiver = !matches!(opcode, op::INVOKESTATIC | op::INVOKEDYNAMIC);
        let popped =
            descriptor::parameters(method).map(slots_of).sum::<usize>() + usize::from(has_receiver);
        let result = descriptor::return_type(method).to_owned();
        if opcode == op::INVOKESPECIAL {
            self.initialize(self.stack[self.below(popped)?]);
        }
        let pushed = type_of(&result, self.pool)?;
        self.replace(popped, pushed)
    }

    /// Only a constructor can be called on an uninitialised object, and it initialises every copy.
    fn initialize(&mut self, receiver: Type) {
        let class = match receiver {
            Type::UninitializedThis => self.this_class,
            Type::Uninitialized(at) => match self.instructions.get(at) {
                Some(&Instruction::Type { index, .. }) => index,
                _ => return,
            },
            _ => return,
        };
        let slots = self.locals.iter_mut().chain(&mut self.stack);
        slots
            .filter(|slot| **slot == receiver)
            .for_each(|slot| *slot = Type::Object(class));
    }

    fn element_type(&mut self) -> Result<Type> {
        let array = match self.stack[self.below(2)?] {
            SOME_OBJECT => return Ok(SOME_OBJECT),
            Type::Object(array) => array,
            _ => return Ok(Type::Null),
        };
        let element = self
            .pool
            .class_name(array)
            .and_then(|name| name.strip_prefix('['));
        let element = element.unwrap_or_default().to_owned();
        type_of(&element, self.pool)?
            .ok_or_else(|| Error::invalid_code("aaload reads what is not an array"))
    }

    fn constant_type(&mut self, index: u16) -> Result<Option<Type>> {
        let field_descriptor = match self.pool.constant(index).ok_or_else(bad_constant)? {
            Constant::Integer(_) => "I",
            Constant::Long(_) => "J",
            Constant::Float(_) => "F",
            Constant::Double(_) => "D",
            Constant::String(_) => "Ljava/lang/String;",
            Constant::Class(_) => "Ljava/lang/Class;",
            Constant::MethodType(_) => "Ljava/lang/invoke/MethodType;",
            Constant::MethodHandle { .. } => "Ljava/lang/invoke/MethodHandle;",
            Constant::Dynamic { descriptor, .. } => descriptor,
            _ => return Err(bad_constant()),
        };
        let field_descriptor = field_descriptor.to_owned();
        type_of(&field_descriptor, self.pool)
    }
}

/// How many slots an instruction without operands pops, and what it pushes.
fn simple_effect(opcode: u8) -> (usize, Option<Type>) {
    use Type::{Double, Float, Int, Long};
    let family = |first: u8, members: u8| NUMBERS[usize::from((opcode - first) % members)];
    let (popped, pushed) = match opcode {
        op::ACONST_NULL => (0, Type::Null),
        op::ICONST_M1..=op::ICONST_5 => (0, Int),
        op::LCONST_0 | op::LCONST_1 => (0, Long),
        op::FCONST_0..=op::FCONST_2 => (0, Float),
        op::DCONST_0 | op::DCONST_1 => (0, Double),
        op::IALOAD..=op::DALOAD => (2, family(op::IALOAD, 4)),
        op::BALOAD..=op::SALOAD | op::L2I | op::D2I | op::FCMPL | op::FCMPG => (2, Int),
        op::IADD..=op::DREM => (2 * size(family(op::IADD, 4)), family(op::IADD, 4)),
        op::ISHL..=op::LUSHR => (1 + size(family(op::ISHL, 2)), family(op::ISHL, 2)),
        op::IAND..=op::LXOR => (2 * size(family(op::IAND, 2)), family(op::IAND, 2)),
        op::I2L | op::F2L => (1, Long),
        op::I2F => (1, Float),
        op::I2D | op::F2D => (1, Double),
        op::L2F | op::D2F => (2, Float),
        op::L2D => (2, Double),
        op::D2L => (2, Long),
        op::F2I | op::ARRAYLENGTH => (1, Int),
        op::LCMP | op::DCMPL | op::DCMPG => (4, Int),
        op::LASTORE | op::DASTORE => return (4, None),
        op::IASTORE..=op::SASTORE => return (3, None),
        op::POP | op::IRETURN | op::MONITORENTER | op::MONITOREXIT => return (1, None),
        op::POP2 => return (2, None),
        // Negations and narrowings keep their type, and no state follows a return or a throw.
        _ => return (0, None),
    };
    (popped, Some(pushed))
}
