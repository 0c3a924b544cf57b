//! One instruction, free of the encoding's short and wide variants.

use super::op;

/// A position in a method's list of instructions. The list's length stands for the end of the code.
pub type Label = usize;

/// Each `index` is an index into the constant pool.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Instruction {
    /// Any opcode without operands, such as `iconst_1`, `iadd` or `areturn`, but not `iload_0`.
    Simple(u8),
    /// `bipush` or `sipush`.
    Push(i16),
    /// `ldc`, `ldc_w` or `ldc2_w` of a pool index.
    Constant(u16),
    /// `iload` to `aload`, `istore` to `astore`, or `ret`.
    Local {
        opcode: u8,
        slot: u16,
    },
    Increment {
        slot: u16,
        by: i16,
    },
    /// A conditional jump, `goto` or `jsr`.
    Jump {
        opcode: u8,
        target: Label,
    },
    Switch(Box<Switch>),
    Field {
        opcode: u8,
        index: u16,
    },
    /// Any of the five calls, `invokedynamic` included.
    Invoke {
        opcode: u8,
        index: u16,
    },
    /// `new`, `anewarray`, `checkcast` or `instanceof`.
    Type {
        opcode: u8,
        index: u16,
    },
    /// `newarray`, with the code of its primitive type.
    NewArray(u8),
    MultiNewArray {
        index: u16,
        dimensions: u8,
    },
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Switch {
    /// `tableswitch`, whose keys are consecutive, or `lookupswitch`.
    pub opcode: u8,
    pub default: Label,
    pub cases: Vec<(i32, Label)>,
}

impl Instruction {
    /// The opcode of the general form: `ILOAD` for `iload_0`, `LDC` for `ldc2_w`, `GOTO` for `goto_w`.
    pub fn opcode(&self) -> u8 {
        match *self {
            Self::Simple(opcode)
            | Self::Local { opcode, .. }
            | Self::Jump { opcode, .. }
            | Self::Field { opcode, .. }
            | Self::Invoke { opcode, .. }
            | Self::Type { opcode, .. } => opcode,
            Self::Push(-128..=127) => op::BIPUSH,
            Self::Push(_) => op::SIPUSH,
            Self::Constant(_) => op::LDC,
            Self::Increment { .. } => op::IINC,
            Self::Switch(ref switch) => switch.opcode,
            Self::NewArray(_) => op::NEWARRAY,
            Self::MultiNewArray { .. } => op::MULTIANEWARRAY,
        }
    }

    /// The shortest instruction that pushes `value`.
    pub fn int(value: i16) -> Self {
        match value {
            -1..=5 => Self::Simple((i16::from(op::ICONST_0) + value) as u8),
            _ => Self::Push(value),
        }
    }

    pub fn is_return(&self) -> bool {
        matches!(self, Self::Simple(op::IRETURN..=op::RETURN))
    }

    /// Whether the next instruction can run after this one.
    pub fn falls_through(&self) -> bool {
        !matches!(self.opcode(), op::GOTO | op::RET..=op::RETURN | op::ATHROW)
    }

    /// Where a jump or a switch can go, apart from the next instruction.
    pub fn targets(&self) -> impl Iterator<Item = Label> + '_ {
        let (first, cases) = match self {
            Self::Jump { target, .. } => (Some(*target), &[][..]),
            Self::Switch(switch) => (Some(switch.default), &switch.cases[..]),
            _ => (None, &[][..]),
        };
        first.into_iter().chain(cases.iter().map(|case| case.1))
    }

    pub fn targets_mut(&mut self) -> impl Iterator<Item = &mut Label> {
        let (first, cases) = match self {
            Self::Jump { target, .. } => (Some(target), &mut [][..]),
            Self::Switch(switch) => (Some(&mut switch.default), &mut switch.cases[..]),
            _ => (None, &mut [][..]),
        };
        first
            .into_iter()
            .chain(cases.iter_mut().map(|case| &mut case.1))
    }
}
