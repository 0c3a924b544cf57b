//! The `opflip` binary.

use opflip::cli::Command;

/// Unlike the system's, it hands what one thread has freed to the others, and back to the system.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    let arguments = Vec::from_iter(std::env::args_os());
    if let Some(code) = opflip::jvm::guard::sandbox::serve(&arguments) {
        return code;
    }
    std::sync::LazyLock::force(&opflip::verdict::time_spent::PROCESS_START);
    // For debugging opflip itself: one line for each trial of each mutant.
    if std::env::var_os("OPFLIP_TRACE").is_some() {
        let to_stderr = tracing_subscriber::fmt().with_writer(std::io::stderr);
        to_stderr.with_max_level(tracing::Level::DEBUG).init();
    }
    Command::execute(arguments).into()
}
