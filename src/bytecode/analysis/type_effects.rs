//! What each instruction does to the types in the locals and on the stack.

use super::frames::type_of;
use super::stack_effect;
use crate::bytecode::classfile::{Constant, Error, Instruction, Label, Pool, Result, Type, op};

/// An object of unknown class, which arises where paths meet without a frame. No entry has index 0.
pub(super) const SOME_OBJECT: Type = Type::Object(0);

/// Works in slots, as the JVM does: a long or a double is followed by `Top`.
pub(super) struct TypeMachine<'a> {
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

fn underflow() -> Error {
    Error::invalid_code("the stack underflows")
}

fn bad_constant() -> Error {
    Error::invalid_code("an instruction names the wrong kind of constant")
}

impl<'a> TypeMachine<'a> {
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
        let instruction = &self.instructions[position];
        let (mut popped, result) = stack_effect::of(instruction);
        let pushed = match (instruction.opcode(), instruction) {
            (op::JSR | op::RET, _) => {
                return Err(Error::invalid_code("frames cannot describe a subroutine"));
            }
            (opcode @ op::DUP..=op::SWAP, _) => {
                return stack_effect::shuffle(opcode, &mut self.stack).ok_or_else(underflow);
            }
            // These change a value where it lies, so the instruction that uses it is a later one.
            (op::INEG..=op::DNEG | op::I2B..=op::I2S, _) => return self.replace(0, None),
            (op::ISTORE..=op::ASTORE, &Instruction::Local { slot, .. }) => {
                return self.store(popped, slot.into());
            }
            (op::ALOAD, &Instruction::Local { slot, .. }) => {
                Some(*self.locals.get(usize::from(slot)).unwrap_or(&Type::Top))
            }
            (op::ACONST_NULL, _) => Some(Type::Null),
            (op::AALOAD, _) => Some(self.element_type()?),
            (op::NEW, _) => Some(Type::Uninitialized(position)),
            (op::CHECKCAST, &Instruction::Type { index, .. })
            | (_, &Instruction::MultiNewArray { index, .. }) => Some(Type::Object(index)),
            (op::ANEWARRAY, &Instruction::Type { index, .. }) => {
                let array = match self.pool.class_name(index).ok_or_else(bad_constant)? {
                    element if element.starts_with('[') => format!("[{element}"),
                    element => format!("[L{element};"),
                };
                type_of(&array, self.pool)?
            }
            (_, &Instruction::NewArray(element)) => {
                let arrays = ["[Z", "[C", "[F", "[D", "[B", "[S", "[I", "[J"];
                let array = arrays.get(usize::from(element.wrapping_sub(4)));
                let array = array
                    .ok_or_else(|| Error::invalid_code(format!("unknown array type {element}")))?;
                type_of(array, self.pool)?
            }
            (_, &Instruction::Constant(index)) => self.constant_type(index)?,
            (opcode, &Instruction::Field { index, .. } | &Instruction::Invoke { index, .. }) => {
                let member = self.pool.descriptor(index).ok_or_else(bad_constant)?;
                let (operands, result) = stack_effect::of_member(opcode, member);
                let result = result.to_owned();
                popped = operands;
                if opcode == op::INVOKESPECIAL {
                    self.initialize(self.stack[self.below(popped)?]);
                }
                type_of(&result, self.pool)?
            }
            _ => type_of(result, self.pool)?,
        };
        self.replace(popped, pushed)
    }

    /// The index of the slot that is `depth` below the free end of the stack.
    fn below(&self, depth: usize) -> Result<usize> {
        self.stack.len().checked_sub(depth).ok_or_else(underflow)
    }

    fn replace(&mut self, popped: usize, pushed: Option<Type>) -> Result<()> {
        self.floor = self.below(popped)?;
        self.stack.truncate(self.floor);
        if let Some(item) = pushed {
            append(&mut self.stack, item);
        }
        Ok(())
    }

    fn store(&mut self, popped: usize, slot: usize) -> Result<()> {
        let item = self.stack[self.below(popped)?];
        self.replace(popped, None)?;
        let end = slot + size(item);
        self.locals.resize(self.locals.len().max(end), Type::Top);
        self.locals[slot..end].fill(Type::Top);
        self.locals[slot] = item;
        if slot > 0 && is_wide(self.locals[slot - 1]) {
            self.locals[slot - 1] = Type::Top;
        }
        Ok(())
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
