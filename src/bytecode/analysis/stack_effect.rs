//! What each instruction takes from the stack and leaves there, for whatever a machine keeps in the slots.

use crate::bytecode::classfile::{Instruction, Kind, descriptor, op};

pub const OBJECT: &str = "Ljava/lang/Object;";
/// In the order of the JVM's opcode families. Only the families for arrays have the last three.
const FAMILY: [&str; 8] = ["I", "J", "F", "D", OBJECT, "B", "C", "S"];

/// How many slots an instruction pops, and the descriptor of what it pushes, or `V`.
pub type StackEffect<'a> = (usize, &'a str);

pub fn slots(field_descriptor: &str) -> usize {
    Kind::of(field_descriptor).map_or(0, |kind| kind.slots().into())
}

/// Of a call or an access to a field.
pub fn of_member(opcode: u8, descriptor: &str) -> StackEffect<'_> {
    let receiver = usize::from(!matches!(
        opcode,
        op::GETSTATIC | op::PUTSTATIC | op::INVOKESTATIC | op::INVOKEDYNAMIC
    ));
    match opcode {
        op::GETSTATIC | op::GETFIELD => (receiver, descriptor),
        op::PUTSTATIC | op::PUTFIELD => (receiver + slots(descriptor), "V"),
        _ => {
            let arguments: usize = descriptor::parameters(descriptor).map(slots).sum();
            // The JVM allows no more, and a corrupt class must not make a machine invent thousands.
            (
                receiver + arguments.min(255),
                descriptor::return_type(descriptor),
            )
        }
    }
}

/// Of an instruction that is no `ldc`, call, access to a field, `dup` or `swap`.
pub fn of(instruction: &Instruction) -> StackEffect<'static> {
    match *instruction {
        Instruction::MultiNewArray { dimensions, .. } => (dimensions.into(), OBJECT),
        _ => of_opcode(instruction.opcode()),
    }
}

pub fn of_opcode(opcode: u8) -> StackEffect<'static> {
    let member = |first: u8, members: u8| FAMILY[usize::from((opcode - first) % members)];
    let two = |result: &'static str| (2 * slots(result), result);
    match opcode {
        op::ACONST_NULL | op::NEW => (0, OBJECT),
        op::ICONST_M1..=op::ICONST_5 | op::BIPUSH | op::SIPUSH => (0, "I"),
        op::LCONST_0 | op::LCONST_1 => (0, "J"),
        op::FCONST_0..=op::FCONST_2 => (0, "F"),
        op::DCONST_0 | op::DCONST_1 => (0, "D"),
        op::ILOAD..=op::ALOAD => (0, member(op::ILOAD, 5)),
        op::ISTORE..=op::ASTORE => (slots(member(op::ISTORE, 5)), "V"),
        op::IRETURN..=op::ARETURN => (slots(member(op::IRETURN, 5)), "V"),
        op::IALOAD..=op::SALOAD => (2, member(op::IALOAD, 8)),
        op::IASTORE..=op::SASTORE => (2 + slots(member(op::IASTORE, 8)), "V"),
        op::IADD..=op::DREM => two(member(op::IADD, 4)),
        op::IAND..=op::LXOR => two(member(op::IAND, 2)),
        op::INEG..=op::DNEG => (slots(member(op::INEG, 4)), member(op::INEG, 4)),
        op::ISHL..=op::LUSHR => (1 + slots(member(op::ISHL, 2)), member(op::ISHL, 2)),
        op::I2L..=op::I2S => {
            let at = usize::from(opcode - op::I2L);
            (
                slots(&"IIIJJJFFFDDDIII"[at..=at]),
                &"JFDIFDIJDIJFBCS"[at..=at],
            )
        }
        op::FCMPL | op::FCMPG => (2, "I"),
        op::LCMP | op::DCMPL | op::DCMPG => (4, "I"),
        op::POP2 | op::IF_ICMPEQ..=op::IF_ACMPNE => (2, "V"),
        op::POP | op::ATHROW | op::MONITORENTER | op::MONITOREXIT => (1, "V"),
        op::IFEQ..=op::IFLE | op::IFNULL | op::IFNONNULL => (1, "V"),
        op::TABLESWITCH | op::LOOKUPSWITCH => (1, "V"),
        op::NEWARRAY | op::ANEWARRAY | op::CHECKCAST => (1, OBJECT),
        op::ARRAYLENGTH => (1, "I"),
        op::INSTANCEOF => (1, "Z"),
        _ => (0, "V"),
    }
}

/// Carries out a `dup` or a `swap`, unless the stack is too low for it.
pub fn shuffle<T: Copy>(opcode: u8, stack: &mut Vec<T>) -> Option<()> {
    let variant = usize::from(opcode - op::DUP);
    let (moved, passed) = match opcode {
        op::SWAP => (1, 1),
        _ => (1 + variant / 3, variant % 3),
    };
    let place = stack.len().checked_sub(moved + passed)?;
    if opcode != op::SWAP {
        stack.extend_from_within(place + passed..);
    }
    stack[place..].rotate_right(moved);
    Some(())
}
