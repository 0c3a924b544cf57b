//! `opflip mutators`: every mutator with an example, and the groups.

use anyhow::Result;

use crate::cli::exit_code::ExitCode;
use crate::mutation::mutators::groups::GROUPS;
use crate::mutation::mutators::switches::REMOVE_SWITCH;
use crate::mutation::mutators::{DEFAULT, FAMILIES, Mutator};
use crate::output::console::Console;

pub(super) fn mutators(console: &Console) -> Result<ExitCode> {
    let mut lines = Vec::new();
    for family in &*FAMILIES {
        lines.push(format!("{}: {}", family.name, family.summary));
        // A hundred rows would bury the rest.
        let shown = family
            .members
            .iter()
            .copied()
            .filter(|m| !REMOVE_SWITCH[1..].contains(m));
        lines.extend(shown.map(row));
        lines.push(String::new());
    }
    lines.push("Other groups".into());
    lines.extend(GROUPS.map(|(name, parts)| format!("  {name:<34} {}", parts.join(", "))));
    lines.push(String::new());
    lines.push("A + marks those that run by default. A * in a name stands for any text.".into());
    console.print(lines)?;
    Ok(ExitCode::Success)
}

fn row(mutator: &Mutator) -> String {
    let mark = if DEFAULT.contains(&mutator) { '+' } else { ' ' };
    let (before, after) = mutator.example;
    let id = match *mutator == REMOVE_SWITCH[0] {
        true => format!("{} to _{}", mutator.id, REMOVE_SWITCH.len() - 1),
        false => mutator.id.to_owned(),
    };
    format!("{mark} {id:<34} {before}  =>  {after}")
}
