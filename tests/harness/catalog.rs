//! The mutants of a program, without a run.

use clap::Parser;
use opflip::bytecode::program::Program;
use opflip::mutation::catalog::Catalog;
use opflip::mutation::source::Sources;
use opflip::options::ScopeArgs;

/// Takes options of `opflip list`.
pub fn catalog(program: &Program, options: &[&str]) -> Catalog {
    let scope = ScopeArgs::parse_from(["list", "classes"].iter().chain(options));
    let none = Sources::read(
        &[],
        scope.silence.input_encoding,
        program,
        &scope.to_scope(),
    )
    .unwrap();
    let mut catalog = Catalog::build(program, &scope.to_scope(), &none).unwrap();
    scope.draw.apply_to(&mut catalog);
    catalog
}
