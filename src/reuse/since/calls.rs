//! What tests may have reached before a change, by the names in their code. The old classes are gone.

use std::collections::{HashMap, HashSet};

use anyhow::Result;

use crate::bytecode::classfile::{Spelling, access};
use crate::bytecode::program::{Class, Program, Role};
use crate::mutation::mutant::Mutant;

/// The JDK calls these on any object.
const OF_EVERY_OBJECT: [&str; 5] = ["<clinit>", "<init>", "equals", "hashCode", "toString"];

/// A method counts as reached if reached code names its class, and calls any method of its name.
pub struct Calls<'a> {
    program: &'a Program,
    classes: HashSet<&'a str>,
    names: HashSet<String>,
    /// By name, the methods of those classes that nothing has called yet.
    uncalled: HashMap<String, Vec<Part<'a>>>,
    pending: Vec<Part<'a>>,
    reached: HashSet<(&'a str, usize)>,
}

/// A method, or else the declarations of a class.
struct Part<'a> {
    method: Option<(&'a str, usize)>,
    classes: Vec<String>,
    names: Vec<String>,
}

impl<'a> Calls<'a> {
    /// `test_classes` are dotted, and `sources` are the texts of earlier versions.
    pub fn from(program: &'a Program, test_classes: &[&str], sources: &[&str]) -> Result<Self> {
        let words = sources
            .iter()
            .flat_map(|it| it.split(|c: char| !c.is_alphanumeric() && c != '_'));
        let words = HashSet::<_>::from_iter(words.filter(|it| !it.is_empty()));
        let is_named = |class: &&Class| {
            // Kotlin and Scala call a package's functions without naming their class.
            let simple = class.name.trim_end_matches('$').rsplit(['/', '$']).next();
            simple.is_some_and(|it| {
                words.contains(it) || it.ends_with("Kt") || it.ends_with("package")
            })
        };
        let named = program.classes().filter(is_named).map(|it| it.name.clone());
        let start = Part {
            method: None,
            classes: named
                .chain(test_classes.iter().map(|it| it.replace('.', "/")))
                .collect(),
            names: words.iter().flat_map(|word| spellings(word)).collect(),
        };
        let mut calls = Self {
            program,
            classes: HashSet::new(),
            names: OF_EVERY_OBJECT.map(String::from).into(),
            uncalled: HashMap::new(),
            pending: vec![start],
            reached: HashSet::new(),
        };
        while let Some(part) = calls.pending.pop() {
            calls.reached.extend(part.method);
            for name in part.names {
                calls
                    .pending
                    .extend(calls.uncalled.remove(&name).into_iter().flatten());
                calls.names.insert(name);
            }
            for class in part.classes.iter().filter_map(|it| program.get(it)) {
                if calls.classes.insert(&class.name) {
                    calls.add(class)?;
                }
            }
        }
        Ok(calls)
    }

    pub fn reach(&self, mutant: &Mutant) -> bool {
        (mutant.parts()).any(|part| self.reached.contains(&(part.class, part.method_position)))
    }

    fn add(&mut self, class: &'a Class) -> Result<()> {
        let file = class.parse()?;
        let bootstraps = file.bootstrap_methods()?;
        let part = |method, spelling: Spelling| Part {
            method,
            classes: spelling.classes.into_iter().map(String::from).collect(),
            names: spelling
                .member_names
                .into_iter()
                .map(String::from)
                .collect(),
        };
        let mut outline = Spelling::new(&file, &bootstraps);
        outline.outline()?;
        self.pending.push(part(None, outline));
        let is_foreign =
            |name: &str| name != "java/lang/Object" && self.program.get(name).is_none();
        let has_callbacks = (self.program.class_and_ancestors(&class.name))
            .any(|it| it.interfaces().chain(it.super_name()).any(is_foreign));
        for (position, method) in file.methods.iter().enumerate() {
            let (name, mut code) = (method.name(&file.pool), Spelling::new(&file, &bootstraps));
            code.code(method)?;
            let part = part(Some((&class.name, position)), code);
            let is_callback =
                has_callbacks && !method.is(access::STATIC) && !method.is(access::PRIVATE);
            match class.role == Role::Test || is_callback || self.names.contains(name) {
                true => self.pending.push(part),
                false => self.uncalled.entry(name.into()).or_default().push(part),
            }
        }
        Ok(())
    }
}

/// A word of the source, and the methods for which a compiler may take it.
fn spellings(word: &str) -> [String; 5] {
    let (first, rest) = word.split_at(word.ceil_char_boundary(1));
    let property = first.to_uppercase() + rest;
    let [get, set, is] = ["get", "set", "is"].map(|verb| format!("{verb}{property}"));
    [word.into(), format!("{word}$default"), get, set, is]
}
