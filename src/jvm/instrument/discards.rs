//! Finds the calls whose results are thrown away, so that a changed return value there infects nothing.
//!
//! Such a call announces itself, and the method takes the announcement on entry. Nothing else may run
//! in between or see the result, so:
//! - the method is an instance method of a class, and no class of the program overrides it;
//! - the agent announces only for receivers whose classes are the program's, as opflip served them.
//!
//! `return other();` passes the announcement on. Any call that is not announced uses its result.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::iter;

use rayon::prelude::*;

use crate::bytecode::classfile::{ClassFile, Instruction, Label, access, op};
use crate::bytecode::program::{Class, Program};
use crate::mutation::mutant::{Mutant, Probe};

/// A class, and a position among its methods.
type MethodId<'a> = (&'a str, usize);
/// The number of a name with a descriptor.
type Signature = usize;

/// What one method has to do.
#[derive(Default)]
pub(super) struct MethodPlan {
    /// Its number, if it takes announcements.
    pub takes: Option<usize>,
    /// The mutants that change nothing but its result.
    pub mutants: HashSet<usize>,
    /// By position.
    pub calls: BTreeMap<Label, Call>,
}

#[derive(Clone, Copy)]
pub(super) struct Call {
    /// The number of the method that is called.
    pub callee: usize,
    /// Whether the result is returned at once, and not popped.
    pub forwards: bool,
}

/// By class, then by the position of the method.
pub(super) type Plan<'a> = HashMap<&'a str, HashMap<usize, MethodPlan>>;

/// What a class has to do with the signatures of the methods that have return mutants.
struct ClassCalls<'a> {
    parent: Option<&'a str>,
    /// The position and the access flags of each that it declares.
    declared: HashMap<Signature, (usize, u16)>,
    calls: Vec<Unresolved<'a>>,
}

struct Unresolved<'a> {
    caller: MethodId<'a>,
    at: Label,
    owner: &'a str,
    signature: Signature,
    forwards: bool,
}

pub(super) fn plan<'a>(program: &'a Program, mutants: &'a [Mutant]) -> Plan<'a> {
    let mut candidates = HashMap::<MethodId, HashSet<usize>>::new();
    let mut signatures = HashMap::new();
    for (number, mutant) in mutants.iter().enumerate() {
        if changes_only_the_result(mutant) {
            let place = (mutant.class.as_str(), mutant.method_position);
            candidates.entry(place).or_default().insert(number);
            signatures.insert((&*mutant.method, &*mutant.descriptor), number);
        }
    }
    if candidates.is_empty() {
        return Plan::new();
    }
    let classes: Vec<_> = program.classes().collect();
    let outline = |&class: &&'a Class| Some((&*class.name, outline(class, program, &signatures)?));
    // A class that cannot be read is not served either, so the agent does not trust it.
    let outlines = Hierarchy(classes.par_iter().filter_map(outline).collect());
    let overridden = outlines.overridden();

    let mut pending = Vec::new();
    let mut forwarding = HashMap::<_, Vec<_>>::new();
    for call in outlines.0.values().flat_map(|outline| &outline.calls) {
        let callee = outlines.resolve(call.owner, call.signature);
        match callee.filter(|to| candidates.contains_key(to) && !overridden.contains(to)) {
            Some(to) if call.forwards => {
                forwarding.entry(call.caller).or_default().push((call, to))
            }
            Some(to) => pending.push((call, to)),
            None => {}
        }
    }
    let mut calls = Vec::new();
    while let Some((call, callee)) = pending.pop() {
        pending.extend(forwarding.remove(&callee).unwrap_or_default());
        calls.push((call, callee));
    }

    let takers: BTreeSet<_> = calls.iter().map(|&(_, callee)| callee).collect();
    let numbers: HashMap<_, _> = takers.into_iter().zip(0..).collect();
    let mut plan = Plan::new();
    for (call, callee) in calls {
        let (callee, forwards) = (numbers[&callee], call.forwards);
        let calls = &mut duties(&mut plan, call.caller).calls;
        calls.insert(call.at, Call { callee, forwards });
    }
    for (place, number) in numbers {
        let duties = duties(&mut plan, place);
        duties.takes = Some(number);
        duties.mutants = candidates.remove(&place).unwrap_or_default();
    }
    plan
}

fn duties<'p, 'a>(plan: &'p mut Plan<'a>, (class, method): MethodId<'a>) -> &'p mut MethodPlan {
    plan.entry(class).or_default().entry(method).or_default()
}

fn changes_only_the_result(mutant: &Mutant) -> bool {
    let mut probes = mutant.edits.iter().map(|edit| &edit.probe);
    mutant.elsewhere.is_empty() && probes.all(|probe| matches!(probe, Probe::Returns { .. }))
}

fn outline<'a>(
    class: &'a Class,
    program: &'a Program,
    signatures: &HashMap<(&str, &str), Signature>,
) -> Option<ClassCalls<'a>> {
    let file = ClassFile::parse(&class.bytes).ok()?;
    let own = |name: &str| Some(program.get(name)?.name.as_str());
    let mut outline = ClassCalls {
        parent: file.super_name().and_then(own),
        declared: HashMap::new(),
        calls: Vec::new(),
    };
    for (position, member) in file.methods.iter().enumerate() {
        let signature = signatures.get(&(member.name(&file.pool), member.descriptor(&file.pool)));
        // A library's class that a class extends can override an interface's method.
        if let Some(&signature) = signature.filter(|_| file.access & access::INTERFACE == 0) {
            outline
                .declared
                .insert(signature, (position, member.access));
        }
        let Some(code) = file.code(member).ok()? else {
            continue;
        };
        let call = |(at, pair): (Label, &[Instruction])| {
            let Instruction::Invoke {
                opcode: op::INVOKEVIRTUAL | op::INVOKESPECIAL,
                index,
            } = pair[0]
            else {
                return None;
            };
            let forwards = match pair[1].opcode() {
                op::POP | op::POP2 => false,
                op::IRETURN..=op::ARETURN => true,
                _ => return None,
            };
            let callee = file.pool.member(index)?;
            Some(Unresolved {
                caller: (&class.name, position),
                at,
                signature: *signatures.get(&(callee.name, callee.descriptor))?,
                owner: own(callee.owner)?,
                forwards,
            })
        };
        let pairs = code.instructions.windows(2).enumerate();
        outline.calls.extend(pairs.filter_map(call));
    }
    Some(outline)
}

struct Hierarchy<'a>(HashMap<&'a str, ClassCalls<'a>>);

impl<'a> Hierarchy<'a> {
    /// Each declaration of the signature from `class` upwards, with its access flags.
    fn declarations(
        &self,
        class: &'a str,
        signature: Signature,
    ) -> impl Iterator<Item = (MethodId<'a>, u16)> {
        let chain = iter::successors(Some(class), |name| self.0.get(name)?.parent);
        // A corrupt hierarchy can be circular.
        chain.take(self.0.len()).filter_map(move |name| {
            let &(position, flags) = self.0.get(name)?.declared.get(&signature)?;
            Some(((name, position), flags))
        })
    }

    fn resolve(&self, owner: &'a str, signature: Signature) -> Option<MethodId<'a>> {
        let (place, flags) = self.declarations(owner, signature).next()?;
        (flags & access::STATIC == 0).then_some(place)
    }

    fn overridden(&self) -> HashSet<MethodId<'a>> {
        let declared = (self.0.iter())
            .flat_map(|(&class, outline)| outline.declared.keys().map(move |&key| (class, key)));
        declared
            .flat_map(|(class, signature)| self.declarations(class, signature).skip(1))
            .filter(|(_, flags)| flags & access::PRIVATE == 0)
            .map(|(place, _)| place)
            .collect()
    }
}
