//! Puts arbitrary bytes through the reader and the rewriter, which may refuse them but not panic.
//! The fuzz targets use this file too.

use opflip::bytecode::analysis::Method;
use opflip::bytecode::classfile::{ClassFile, Error, any_class_reference};
use opflip::bytecode::program::Program;
use opflip::jvm::instrument::Forms;
use opflip::mutation::mutators;

use super::sample_edits;

/// Checks that what can be read is written back as it was, and that code survives encoding.
pub fn read_and_write(bytes: &[u8]) {
    let _ = any_class_reference(bytes, |_| false);
    let Ok(class) = ClassFile::parse(bytes) else {
        return;
    };
    assert!(
        class.to_bytes() == bytes,
        "{} is not written back byte for byte",
        class.name()
    );
    let _ = (
        class.source_file(),
        class.bootstrap_methods(),
        class.annotations(&class.attributes),
    );
    let mut pool = class.pool.clone();
    let mut codes = Vec::new();
    let mut bodies = Vec::new();
    for method in &class.methods {
        let _ = (
            class.annotations(&method.attributes),
            class.types_in_visible_annotations(&method.attributes),
        );
        let code = class.code(method).ok().flatten();
        bodies.push(code.as_ref().and_then(|code| match code.encode(&mut pool) {
            // Several line tables can hold more than the one that they become.
            Err(Error::TooLarge(_) | Error::JumpsTooFar(_)) => None,
            encoded => Some(encoded.unwrap()),
        }));
        codes.push(code);
    }
    let again =
        ClassFile::parse(&class.to_bytes_with(&pool, |position| bodies[position].as_deref()))
            .unwrap();
    for (method, code) in again.methods.iter().zip(codes) {
        assert_eq!(again.code(method).ok().flatten(), code, "{}", class.name());
    }
}

/// Offers every instruction to every mutator.
pub fn mutate(bytes: &[u8]) {
    let (Ok(class), program) = (ClassFile::parse(bytes), Program::default()) else {
        return;
    };
    for method in Method::all_of(&class, &program).unwrap_or_default() {
        for (at, mutator) in method
            .positions()
            .flat_map(|at| mutators::all().map(move |m| (at, m)))
        {
            if let Some(change) = (mutator.mutate)(&method, at) {
                assert!(change.edit.range.contains(&at), "{}", mutator.id);
            }
        }
    }
}

/// Checks that every form which can be built can be read again.
pub fn rewrite(bytes: &[u8]) {
    let Ok(class) = ClassFile::parse(bytes) else {
        return;
    };
    let directory = tempfile::tempdir().unwrap();
    std::fs::write(directory.path().join("Any.class"), bytes).unwrap();
    let program = Program::read(&[directory.path().into()], &[]).unwrap();
    let mut mutants = sample_edits::mutants(&class, sample_edits::unusual_edits);
    let unusual = mutants.len();
    mutants.extend(sample_edits::mutants(&class, sample_edits::identity_edits));
    let forms = Forms::new(&program, &mutants);
    let mut built = vec![forms.probed(class.name()), forms.metered(class.name())];
    for number in [0, bytes.len() % unusual.max(1), unusual]
        .into_iter()
        .filter(|&number| number < mutants.len())
    {
        built.extend([
            forms.switched(number, class.name()),
            forms.plain(number, class.name(), true).map(Into::into),
        ]);
    }
    for bytes in built.into_iter().flatten() {
        let form = ClassFile::parse(&bytes).unwrap();
        form.methods
            .iter()
            .for_each(|method| drop(form.code(method).unwrap()));
    }
}
