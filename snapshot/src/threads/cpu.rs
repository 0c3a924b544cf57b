//! All that differs between x86-64 and arm64.

pub use this::{frame, position, return_from_signal, thread_pointer};

#[cfg(target_arch = "x86_64")]
mod this {
    use std::arch::asm;
    use std::ffi::c_void;

    /// The stack pointer that `rt_sigreturn` expects.
    pub fn frame(_info: *mut libc::siginfo_t, context: *mut libc::ucontext_t) -> usize {
        context.expose_provenance()
    }

    /// The interrupted instruction, and the register of a call's first argument.
    pub fn position(context: &libc::ucontext_t) -> (usize, usize) {
        let register = |name: i32| context.uc_mcontext.gregs[name as usize] as usize;
        (register(libc::REG_RIP), register(libc::REG_RDI))
    }

    pub fn thread_pointer() -> usize {
        let pointer;
        // SAFETY: by the ABI, the first word of a thread's block is the block's address.
        unsafe { asm!("mov {}, fs:0", out(reg) pointer, options(nostack, readonly)) };
        pointer
    }

    /// # Safety
    /// `frame` is a signal frame that no other thread will return from.
    pub unsafe fn return_from_signal(frame: *mut c_void) -> ! {
        // SAFETY: the kernel loads every register from the frame, which the caller vouches for.
        unsafe {
            asm!("mov rsp, {}", "syscall", in(reg) frame, in("rax") libc::SYS_rt_sigreturn, options(noreturn))
        }
    }
}

#[cfg(target_arch = "aarch64")]
mod this {
    use std::arch::asm;
    use std::ffi::c_void;

    /// The stack pointer that `rt_sigreturn` expects.
    pub fn frame(info: *mut libc::siginfo_t, _context: *mut libc::ucontext_t) -> usize {
        info.expose_provenance()
    }

    /// The interrupted instruction, and the register of a call's first argument.
    pub fn position(context: &libc::ucontext_t) -> (usize, usize) {
        let registers = &context.uc_mcontext;
        (registers.pc as usize, registers.regs[0] as usize)
    }

    pub fn thread_pointer() -> usize {
        let pointer;
        // SAFETY: only reads a register.
        unsafe { asm!("mrs {}, tpidr_el0", out(reg) pointer, options(nostack, nomem)) };
        pointer
    }

    /// # Safety
    /// `frame` is a signal frame that no other thread will return from.
    pub unsafe fn return_from_signal(frame: *mut c_void) -> ! {
        // SAFETY: the kernel loads every register from the frame, which the caller vouches for.
        unsafe {
            asm!("mov sp, {}", "svc 0", in(reg) frame, in("x8") libc::SYS_rt_sigreturn, options(noreturn))
        }
    }
}
