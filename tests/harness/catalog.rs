//! The mutants of a program, without a run.

use clap::Parser;
use opflip::bytecode::program::Program;
use opflip::mutation::catalog::Catalog;
use opflip::options::ScopeArgs;

/// Takes options of `opflip list`.
pub fn catalog(program: &Program, options: &[&str]) -> Catalog {
    let scope = ScopeArgs::parse_from(["list", "classes"].iter().chain(options));
    let mut catalog = Catalog::build(program, &scope.to_scope()).unwrap();
    scope.draw.apply_to(&mut catalog);
    catalog
}
