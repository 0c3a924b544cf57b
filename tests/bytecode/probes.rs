//! What the meter, the probes, the marks and the entry hooks record.

use std::collections::BTreeSet;

use opflip::bytecode::classfile::{ClassFile, Handler, Instruction, op};
use opflip::jvm::instrument::{EntryHook, Forms, Mark, call_on_entry};
use opflip::mutation::mutant::Probe;
use opflip::run::line_coverage;
use opflip::verdict::block_coverage::BlockCoverage;

use super::fixtures::{self, CLASSIC, MODERN};
use super::hosted_jvm::{classes, run, with};

#[test]
fn catching_throwable_does_not_hide_an_endless_loop() {
    let forms = Forms::new(&MODERN, &[]);
    let run = run(&classes(&MODERN, |name| forms.metered(name)), "Modern", &[]);
    assert!(
        run.outcomes().contains(&"swallowsEverything[7] = Abort"),
        "{:?}",
        run.outcomes()
    );
}

#[test]
fn a_handler_that_covers_itself_does_not_catch_the_overrun() {
    let text = "public class Spin { public static void spin() { try { spin(); } finally { } while (true) { } } }";
    let program = fixtures::edited(&fixtures::compile_text("Spin", text, "8"), |mut class| {
        class.major_version = 49;
        fixtures::with_code(&class, |name, code| {
            if name == "spin" {
                let instructions = vec![
                    Instruction::Simple(op::ACONST_NULL),
                    Instruction::Simple(op::POP),
                    Instruction::Jump {
                        opcode: op::GOTO,
                        target: 0,
                    },
                ];
                let handlers = vec![Handler {
                    range: 0..3,
                    target: 1,
                    catch_type: None,
                }];
                *code = opflip::bytecode::classfile::Code {
                    max_stack: 1,
                    instructions,
                    handlers,
                    ..Default::default()
                };
            }
        })
    });
    let forms = Forms::new(&program, &[]);
    assert_eq!(
        run(&classes(&program, |name| forms.metered(name)), "Spin", &[]).outcomes()[1],
        "spin[] = Abort"
    );
}

#[test]
fn a_probe_reports_exactly_the_calls_in_which_the_operator_matters() {
    let mutants = fixtures::catalogued_mutants(&CLASSIC);
    let division = Probe::Arithmetic {
        original: op::IMUL,
        mutated: op::IDIV,
    };
    let number = mutants
        .iter()
        .position(|m| m.method == "multiplies" && m.edits[0].probe == division)
        .unwrap();
    let forms = Forms::new(&CLASSIC, &mutants);
    let probed = run(
        &classes(&CLASSIC, |name| forms.probed(name)),
        "Classic",
        &[],
    );
    let mut seen = BTreeSet::new();
    for call in &probed.calls {
        let Some(rest) = call.outcome.strip_prefix("multiplies[") else {
            continue;
        };
        let (a, b) = rest.split_once(']').unwrap().0.split_once(", ").unwrap();
        let (a, b): (i32, i32) = (a.parse().unwrap(), b.parse().unwrap());
        let differs = b == 0 || a.wrapping_mul(b) != a.wrapping_div(b);
        assert_eq!(call.infected.contains(&number), differs, "{call:?}");
        seen.insert((differs, b == 0));
    }
    assert_eq!(
        seen.len(),
        3,
        "the inputs include equal results, different ones and a zero divisor"
    );
}

#[test]
fn a_later_condition_hides_a_changed_jump_but_not_an_added_call() {
    let text = "public class Pair { public static int of(int n) {
        Object a = new StringBuilder(), b = new StringBuilder();
        return a == b && n > 2 ? 7 : 8;
    } }";
    let program = fixtures::compile_text("Pair", text, "8");
    let mutants = fixtures::mutants_of(&program, "ALL");
    let first = |description| {
        mutants
            .iter()
            .position(|m| m.description == description)
            .unwrap()
    };
    let (negated, calls_equals) = (
        first("negated conditional"),
        first("replaced == with equals"),
    );
    let forms = Forms::new(&program, &mutants);
    let probed = run(&classes(&program, |name| forms.probed(name)), "Pair", &[]);
    let mut seen = BTreeSet::new();
    for call in &probed.calls[1..] {
        let n: i32 = call
            .outcome
            .split(['[', ']'])
            .nth(1)
            .unwrap()
            .parse()
            .unwrap();
        assert_eq!(call.infected.contains(&negated), n > 2, "{call:?}");
        assert!(call.infected.contains(&calls_equals), "{call:?}");
        seen.insert(n > 2);
    }
    assert_eq!(seen.len(), 2);
}

#[test]
fn static_fields_are_marked_under_the_class_that_declares_them() {
    let forms = Forms::new(&MODERN, &[]);
    let probed = run(&classes(&MODERN, |name| forms.probed(name)), "Modern", &[]);
    let call = probed
        .calls
        .iter()
        .find(|call| call.outcome.starts_with("statics"))
        .unwrap();
    let marks = forms.marks();
    let (class, field) = (String::from("Modern$Base"), String::from("inherited"));
    assert_eq!(
        call.marks
            .iter()
            .map(|&number| marks[number].clone())
            .collect::<Vec<_>>(),
        [
            Mark::StaticWrite {
                class: class.clone(),
                field: field.clone()
            },
            Mark::StaticRead { class, field }
        ]
    );
    assert!(!format!("{marks:?}").contains("$SwitchMap$"));
}

#[test]
fn blocks_give_the_lines_that_a_call_reaches() {
    let mutants = fixtures::catalogued_mutants(&CLASSIC);
    let forms = Forms::new(&CLASSIC, &mutants);
    let probed = run(
        &classes(&CLASSIC, |name| forms.probed(name)),
        "Classic",
        &[],
    );
    let marks = forms.marks();
    let coverage_by = |reached: Vec<&Mark>| {
        let mut blocks = BlockCoverage::default();
        for mark in reached {
            if let Mark::Block {
                class,
                method,
                number,
            } = mark
            {
                let methods = blocks.classes.entry(class.replace('/', ".")).or_default();
                methods
                    .entry(method.clone())
                    .or_default()
                    .insert(*number, Default::default());
            }
        }
        line_coverage(&forms, &CLASSIC, &blocks)
    };
    let source = std::fs::read_to_string(fixtures::source("classic/Classic.java")).unwrap();
    let call = probed
        .calls
        .iter()
        .find(|call| call.outcome.starts_with("references[null"))
        .unwrap();
    let classes = coverage_by(call.marks.iter().map(|&number| &marks[number]).collect());
    let reached: Vec<_> = (classes.iter().flat_map(|class| &class.covered))
        .map(|&line| source.lines().nth(line as usize - 1).unwrap().trim())
        .collect();
    assert_eq!(reached, ["if (a == null) {", "return b;"]);
    assert!(
        coverage_by(marks.iter().collect())
            .iter()
            .all(|class| class.missed.is_empty())
    );
}

#[test]
fn initialisers_report_their_class_in_old_versions_too() {
    for program in [&*CLASSIC, &fixtures::classic_of_version(46)] {
        let forms = Forms::new(program, &[]);
        assert_eq!(
            run(&classes(program, |name| forms.probed(name)), "Classic", &[]).initialised,
            "[Classic]"
        );
    }
}

/// C1 does not compile a method in which a handler covers a call in its own first block.
#[test]
fn no_mark_lands_where_a_handler_covers_itself() {
    let mutants = fixtures::catalogued_mutants(&CLASSIC);
    let class =
        ClassFile::parse(&Forms::new(&CLASSIC, &mutants).probed("Classic").unwrap()).unwrap();
    let method = class
        .methods
        .iter()
        .find(|method| method.name(&class.pool) == "cleansUp")
        .unwrap();
    let code = class.code(method).unwrap().unwrap();
    let covering = code
        .handlers
        .iter()
        .filter(|handler| handler.range.contains(&handler.target));
    let covered: Vec<_> = covering
        .flat_map(|handler| &code.instructions[handler.target..handler.range.end])
        .collect();
    assert!(!covered.is_empty());
    assert!(
        !covered
            .iter()
            .any(|instruction| matches!(instruction, Instruction::Invoke { .. }))
    );
}

#[test]
fn an_entry_hook_runs_once_with_the_chosen_arguments() {
    let text = "public class Hooked {
        static void note(StringBuilder trace, long value) { trace.append(value).append('!'); }
        public static void count(long value, StringBuilder trace) { while (trace.length() < 30) trace.append('.'); }
    }";
    let program = fixtures::compile_text("Hooked", text, "8");
    let hook = EntryHook {
        method: "count",
        method_descriptor: None,
        locals_to_pass: &[2, 0],
        owner: "Hooked",
        name: "note",
        descriptor: "(Ljava/lang/StringBuilder;J)V",
    };
    let bytes = &program.get("Hooked").unwrap().bytes;
    let hooked = call_on_entry(
        bytes,
        &[
            hook,
            EntryHook {
                method_descriptor: Some("()V"),
                ..hook
            },
        ],
    )
    .unwrap();
    assert_eq!(hooked.matched, [true, false]);
    for outcome in &run(
        &with(&Default::default(), "Hooked", hooked.bytes),
        "Hooked",
        &[],
    )
    .outcomes()[1..]
    {
        let (value, trace) = outcome
            .strip_prefix("count[")
            .unwrap()
            .split_once(", ")
            .unwrap();
        assert!(
            trace.starts_with(&format!("{value}!.")) && trace.matches('!').count() == 1,
            "{outcome}"
        );
    }
    assert!(
        call_on_entry(
            bytes,
            &[EntryHook {
                locals_to_pass: &[2],
                ..hook
            }]
        )
        .is_err()
    );
}
