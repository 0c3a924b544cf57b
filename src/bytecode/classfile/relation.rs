//! Sets of the ways in which two operands can compare, and the jumps that test for them.

use super::op;

pub const LESS: u8 = 1;
pub const EQUAL: u8 = 2;
pub const GREATER: u8 = 4;
/// Either operand is NaN.
pub const UNORDERED: u8 = 8;
pub const ORDERED: u8 = LESS | EQUAL | GREATER;

/// In the order of each family of jumps. Unequal references are both less and greater.
const TAKEN: [u8; 6] = [
    EQUAL,
    LESS | GREATER,
    LESS,
    GREATER | EQUAL,
    GREATER,
    LESS | EQUAL,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operands {
    IntAndZero,
    Ints,
    ReferenceAndNull,
    References,
}

/// What a conditional jump compares, and the relations for which it is taken.
pub fn of_jump(opcode: u8) -> Option<(Operands, u8)> {
    let operands = match opcode {
        op::IFEQ..=op::IFLE => Operands::IntAndZero,
        op::IF_ICMPEQ..=op::IF_ICMPLE => Operands::Ints,
        op::IF_ACMPEQ | op::IF_ACMPNE => Operands::References,
        op::IFNULL | op::IFNONNULL => Operands::ReferenceAndNull,
        _ => return None,
    };
    Some((operands, TAKEN[usize::from(opcode - operands.first_jump())]))
}

impl Operands {
    /// The jump that is taken for just these relations.
    pub fn jump(self, taken: u8) -> Option<u8> {
        let jumps = match self {
            Self::IntAndZero | Self::Ints => &TAKEN[..],
            Self::ReferenceAndNull | Self::References => &TAKEN[..2],
        };
        let offset = jumps.iter().position(|&relations| relations == taken)?;
        Some(self.first_jump() + offset as u8)
    }

    /// The opcode that drops the operands.
    pub fn pop_opcode(self) -> u8 {
        match self {
            Self::IntAndZero | Self::ReferenceAndNull => op::POP,
            Self::Ints | Self::References => op::POP2,
        }
    }

    fn first_jump(self) -> u8 {
        match self {
            Self::IntAndZero => op::IFEQ,
            Self::Ints => op::IF_ICMPEQ,
            Self::References => op::IF_ACMPEQ,
            Self::ReferenceAndNull => op::IFNULL,
        }
    }
}
