//! The state of a variable, and of all those that may matter to a test that goes through them.

use std::collections::HashSet;
use std::sync::{LazyLock, OnceLock};
use std::{env, fs};

use regex::Regex;

use super::BaseFolders;
use super::places::{HASHED, hashed};
use super::settings::without_paths;
use crate::bytecode::classfile::Constant;
use crate::bytecode::program::Program;
use crate::options::{RunOptions, Secrets};
use crate::storage::Digest;

/// What shells and CI services keep about one session or job. Spring Boot and Log4j go through the
/// environment, and no two jobs would share a verdict if these counted.
#[rustfmt::skip]
const BOOKKEEPING: &[&str] = &[
    r"_|OLDPWD|SHLVL|HOSTNAME|COMPUTERNAME|MAVEN_CMD_LINE_ARGS",
    r"(SSH|TERM_SESSION|ITERM_SESSION|WT|XDG_SESSION|VSCODE|GNOME_TERMINAL)_.*|TMUX.*|WINDOWID",
    r"INVOCATION_ID|JOURNAL_STREAM|SYSTEMD_EXEC_PID",
    r"(GITHUB|ACTIONS|CI|GITLAB_USER|SLURMD?|CIRCLE|BUILDKITE|BITBUCKET|TRAVIS|TEAMCITY|CODEBUILD|DRONE)_.*",
    r"RUNNER_(NAME|TEMP|TRACKING_ID|WORKSPACE|PERFLOG)|JOB_(NAME|BASE_NAME|URL|DISPLAY_URL)",
    r"CHANGE_(ID|URL|TITLE|AUTHOR.*|TARGET|BRANCH|FORK)",
    r"BUILD_(BUILD|SOURCE|REQUESTED|QUEUED|CONTAINER|REASON|VCS_).*|AGENT_(ID|NAME|MACHINENAME|JOB.*|CLOUDID)",
    r"SYSTEM_(JOB|PLAN|PHASE|STAGE|TASK|TIMELINE|PIPELINE|PULLREQUEST|ACCESSTOKEN|OIDC).*",
    r"BUILD_(ID|NUMBER|TAG|URL|DISPLAY_NAME)|RUN_.*DISPLAY_URL|(JENKINS|HUDSON)_.*COOKIE",
    r"GIT_(BRANCH|.*COMMIT)|(BRANCH|NODE|STAGE)_NAME|NODE_LABELS|EXECUTOR_NUMBER|WORKSPACE(_TMP)?",
];

static IS_BOOKKEEPING: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(&format!("^({})$", BOOKKEEPING.join("|"))).expect("it is fixed"));

pub(super) struct Environment<'a> {
    options: &'a RunOptions,
    program: &'a Program,
    /// The strings in the classes, and the names of the placeholders in them and in the resources.
    words: OnceLock<HashSet<String>>,
}

impl<'a> Environment<'a> {
    pub fn new(options: &'a RunOptions, program: &'a Program) -> Self {
        Self {
            options,
            program,
            words: OnceLock::new(),
        }
    }

    pub fn state(&self, places: &BaseFolders) -> Digest {
        state_of_all(places, |it| {
            !IS_BOOKKEEPING.is_match(it) || self.is_named(it)
        })
    }

    /// Whether the project spells it out, or a prefix such as `APP_`.
    pub fn is_named(&self, variable: &str) -> bool {
        let words = self.words.get_or_init(|| self.words());
        let ends = variable.match_indices('_').map(|(at, _)| at + 1);
        let mut spellings = ends.chain([variable.len()]).map(|end| &variable[..end]);
        spellings.any(|it| it != "_" && words.contains(it))
    }

    fn words(&self) -> HashSet<String> {
        let placeholder = regex::bytes::Regex::new(r"(?-u)\$\{(?:\?|env[.:])?(\w+)");
        let placeholder = placeholder.expect("the pattern is fixed");
        let mut words = HashSet::<String>::new();
        for class in self.program.classes().flat_map(|class| class.parse()) {
            for index in 1..class.pool.count() {
                if let Some(Constant::String(text)) = class.pool.constant(index) {
                    // That character stands for an operand of a concatenation.
                    words.extend(text.split('\u{1}').map(String::from));
                }
            }
        }
        let resources = super::resources(self.options).into_iter();
        let resources = resources.flat_map(|(_, files)| files).flat_map(fs::read);
        for text in resources.chain(self.program.classes().map(|it| it.bytes.to_vec())) {
            let found = placeholder.captures_iter(&text);
            words.extend(found.map(|it| String::from_utf8_lossy(&it[1]).into_owned()));
        }
        words
    }
}

pub(super) fn state_of_all(places: &BaseFolders, counts: impl Fn(&str) -> bool) -> Digest {
    let names = env::vars_os().map(|(name, _)| name.to_string_lossy().into_owned());
    let mut names = Vec::from_iter(names.filter(|name| counts(name)));
    names.sort();
    Digest::of_all(names.iter().map(|it| state_of_one(it, places).bytes()))
}

/// Under which to store a variable. Windows ignores the letter case.
pub fn variable_name(name: &str, secrets: &Secrets) -> String {
    match secrets.is_in(name) {
        true => hashed(&name.to_uppercase()),
        false => name.into(),
    }
}

pub(super) fn variable_state(name: &str, places: &BaseFolders) -> Digest {
    match name.starts_with(HASHED) {
        true => state_of_all(places, |it| hashed(&it.to_uppercase()) == name),
        false => state_of_one(name, places),
    }
}

fn state_of_one(name: &str, places: &BaseFolders) -> Digest {
    env::var_os(name).map_or_else(Digest::default, |value| {
        Digest::of_all([name, &without_paths(&value.to_string_lossy(), places)])
    })
}
