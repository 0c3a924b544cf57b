//! One run within a build: a module's mutants against one suite, its own or a dependent module's.

use std::path::PathBuf;

use super::{Module, ModuleArgs, PluginRequest, Suite, command, existing, parse, setting};
use crate::options::table::{self, Settings};
use crate::options::{Error, RunOptions, jvm};

pub struct Pairing<'a> {
    request: &'a PluginRequest,
    pub tester: &'a Module,
    suite: &'a Suite,
    /// The mutated module, in the form in which the suite loads it.
    classes: Vec<PathBuf>,
}

impl PluginRequest {
    /// The module's own suites, then each suite that has the module on its class path.
    pub fn pairings(&self) -> Vec<Pairing<'_>> {
        let module = &self.module;
        let mut pairings = Vec::new();
        for (position, tester) in [module].into_iter().chain(&self.others).enumerate() {
            for suite in tester
                .suites
                .iter()
                .filter(|suite| suite.tests.iter().any(|path| path.exists()))
            {
                let loaded = |paths: &[PathBuf]| {
                    let mut paths = existing(paths);
                    paths.retain(|path| suite.entries().contains(path));
                    Some(paths).filter(|paths| !paths.is_empty())
                };
                let own = (position == 0).then(|| existing(&module.classes));
                if let Some(classes) = loaded(&module.classes)
                    .or_else(|| loaded(&module.jars))
                    .or(own)
                {
                    pairings.push(Pairing {
                        request: self,
                        tester,
                        suite,
                        classes,
                    });
                }
            }
        }
        pairings
    }
}

impl Pairing<'_> {
    pub fn title(&self) -> String {
        let (mutated, tester) = (&self.request.module.name, &self.tester.name);
        format!(
            "Mutants of {mutated}, tests of {tester} ({})",
            self.suite.name
        )
    }

    /// Whether the build has run the classes in another order than opflip does.
    pub fn has_other_order(&self) -> bool {
        let recorded = self.suite.recorded.as_ref();
        !self.suite.keeps_order && recorded.is_some_and(|it| !it.classes.is_sorted())
    }

    pub fn working_directory(&self) -> PathBuf {
        // A recording of no tests names none.
        self.tester.directory.join(&self.suite.working_directory)
    }

    pub fn unset_variables(&self) -> &[String] {
        &self.suite.unset
    }

    pub fn environment(&self) -> Result<Vec<(String, String)>, Error> {
        let users = self.arguments()?.build.environment_variables;
        Ok(self
            .suite
            .environment
            .clone()
            .into_iter()
            .chain(users)
            .collect())
    }

    /// Relative paths start from the current directory.
    pub fn options(&self) -> Result<RunOptions, Error> {
        let suite = self.suite;
        let jvm_args = [jvm::split_line(&suite.arg_line), suite.jvm_args.clone()].concat();
        let mut run = self.arguments()?.run;
        // The history is the mutated module's, whichever module's tests these are.
        run.reuse = (run.reuse).with_absolute_paths(&self.request.module.directory)?;
        let mut options = run.resolve_after(&jvm_args)?;
        options.maven.clone_from(&self.request.maven);
        options.suite_name = self.title();
        options.reporting.report_dir = self.request.module_report_dir();
        // Among many modules, a scope such as `targetClasses` is bound to miss some.
        options.reporting.gates.fail_when_no_mutations &= self.request.alone;
        options
            .system_properties
            .splice(0..0, suite.system_properties.clone());
        options.environment = self.environment()?;
        let selection = &mut options.suite.selection;
        if let Some(patterns) = &suite.selection {
            selection.of_build = Some(match selection.target_tests[..] {
                [] => patterns.filter()?,
                _ => patterns.filter()?.only_excludes(),
            });
        }
        selection.recorded.clone_from(&suite.recorded);
        selection.keeps_order = suite.keeps_order;
        options.suite.class_order = (suite.recorded.iter().filter(|_| suite.keeps_order))
            .flat_map(|it| it.classes.clone())
            .collect();
        options.suite.listeners = (suite.recorded.iter())
            .flat_map(|it| it.listeners.clone())
            .collect();
        Ok(options)
    }

    /// The mutated module says what to mutate, and the suite's module how its tests run.
    fn arguments(&self) -> Result<ModuleArgs, Error> {
        let PluginRequest { module, root, .. } = self.request;
        let command = command();
        let concerns_tests = |key: &str| {
            table::find(&command, key).is_some_and(|arg| {
                matches!(arg.get_help_heading(), Some("Tests" | "JVM"))
                    || matches!(table::name(arg), "tests" | "class-path")
            })
        };
        let join = |mut of_mutated: Settings, mut of_tester: Settings| {
            of_mutated.retain(|(key, _)| !concerns_tests(key));
            of_tester.retain(|(key, _)| concerns_tests(key));
            [of_mutated, of_tester].concat()
        };
        let [mutated_build, mutated_file] = module.user_settings(root)?;
        let [tester_build, tester_file] = self.tester.user_settings(root)?;
        let mut in_build = vec![
            setting("classes", &self.classes),
            setting("tests", &existing(&self.suite.tests)),
            setting("class-path", &self.suite.class_path),
            setting("sources", &existing(&module.sources)),
        ];
        in_build.extend(join(mutated_build, tester_build));
        let mut of_suite: Settings = self.suite.options.clone().into_iter().collect();
        table::check(&command, &of_suite, &self.title())?;
        of_suite.push((
            "input-encoding".into(),
            Vec::from_iter(module.encoding.clone()),
        ));
        parse(&[&in_build, &join(mutated_file, tester_file), &of_suite])
    }
}
