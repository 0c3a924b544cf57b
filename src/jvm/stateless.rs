//! The code outside the project that keeps no state. All other code may.
//!
//! It may print, and read files: the agent sees which, and whether the standard streams are the usual ones.
//! It may also read a clock or draw random numbers, which can make a test flaky, but on any state alike.
//! What is missing here only costs time, since its tests are judged on true state. A wrong entry
//! can cost a verdict.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::LazyLock;

use rayon::prelude::*;
use regex::Regex;

use crate::bytecode::classfile::{ClassFile, Constant, MemberRef};
use crate::bytecode::program::Program;

#[rustfmt::skip]
const TYPES: &[&str] = &[
    r"\[.*",
    r"java/lang/(Object|String|StringBu\w+|CharSequence|Appendable|Readable|Iterable|Comparable)",
    r"java/lang/(Boolean|Byte|Character[\w$]*|Short|Integer|Long|Float|Double|Number|Void|(Strict)?Math)",
    r"java/lang/(Enum|Record|Runnable|AutoCloseable|Cloneable|Throwable|StackTraceElement)",
    r"java/lang/(Deprecated|SafeVarargs|FunctionalInterface|annotation/\w+|runtime/\w+)",
    // Its value is part of the fingerprint of the field that holds it.
    r"java/lang/ThreadLocal(\$\w+)?",
    r"java/lang/invoke/(LambdaMetafactory|StringConcatFactory)",
    r"java/[\w/]+(Exception|Error)",
    r"java/(math|text|time|nio/charset|util/(function|stream|regex|concurrent/atomic))/.*",
    r"java/util/[\w$]+",
    r"java/util/concurrent/(Concurrent\w+|CopyOnWrite\w+|Callable|ThreadLocalRandom|TimeUnit|locks/\w*Lock)",
    r"java/nio/(\w+Buffer|Buffer|ByteOrder)",
    r"java/io/(Buffered|ByteArray|CharArray|Data|Filter|LineNumber|Print|Pushback|String)?(Input|Output)?(Stream)?(Reader|Writer)?",
    r"java/io/(File(InputStream|Reader)|Object(In|Out)put(Stream)?|StreamTokenizer|Closeable|Flushable|Serializable)",
    r"kotlin/(Metadata|Unit|Pair|TuplesKt|\w+Exception|(collections|ranges|sequences|text|jvm|enums|test)/.*)",
    r"scala/(reflect/Scala(Long)?Signature|runtime/Statics)",
    r"junit/framework/\w+",
    r"org/junit/(\w+|function/\w+|runner/RunWith|runners/(JUnit4|Parameterized|MethodSorters).*|rules/ExpectedException)",
    r"org/junit/jupiter/(api/([\w$]+|(function|condition|parallel)/\w+|extension/ExtendWith)|params/.*)",
    r"org/testng/(Assert[\w$]*|annotations/\w+)",
    r"org/(opentest4j|hamcrest|assertj/core|mockito)/.*",
    r"io/kotest/(assertions|matchers|inspectors)/.*",
];

/// Exceptions to the above.
#[rustfmt::skip]
const STATEFUL_TYPES: &[&str] = &[
    r"java/util/(Timer\w*|\w*ResourceBundle.*|ServiceLoader.*|Weak\w+)",
    r"java/time/zone/\w+Provider",
    r"java/nio/MappedByteBuffer",
    r"org/junit/(ClassRule|jupiter/params/provider/(FieldSource|CsvFileSource))",
    r"org/testng/annotations/(Guice|Listeners|Factory|(Before|After)(Suite|Test|Groups))",
    r"org/mockito/Mocked\w+",
    r"io/kotest/assertions/(print/Printers|(nondeterministic|timing|until|async)/.*|Retry\w*)",
    r"io/kotest/matchers/(concurrent|coroutines|future|channels)/.*",
];

/// Each is an owner, a dot, a name and a descriptor.
#[rustfmt::skip]
const MEMBERS: &[&str] = &[
    r"java/lang/System\.((arraycopy|lineSeparator|identityHashCode|nanoTime|currentTimeMillis)\(|(out|err)L).*",
    r"java/(io/File|net/URL|io/File(InputStream|Reader))\.<init>\(.*",
    r"java/(io/File|nio/file/Paths?)\.(get(Name|Path|FileName|Parent|ParentFile)?|of|resolve|to(Path|File|String)|equals)\(.*",
    r"java/lang/reflect/Array\..*",
    r"java/net/URL\.(get(File|Path)|toURI|toString)\(.*",
    r"java/nio/file/Files\.(newBufferedReader|newInputStream|lines|readAll\w+|readString)\(.*",
    r"java/lang/Class(Loader)?\.(getClassLoader|getSystemClassLoader|get(System)?Resource(AsStream)?)\(.*",
    r"java/lang/Class\.(get(Simple|Canonical|Type)?Name|getSuperclass|getComponentType|is[A-Z]\w+|cast|desiredAssertionStatus)\(.*",
    r"java/lang/Class\.get(EnumConstants|Interfaces|Modifiers|(Declared)?(Constructor|Field|Method)s?)\(.*",
];

/// Members of stateless types that are not.
#[rustfmt::skip]
const STATEFUL_MEMBERS: &[&str] = &[
    r".*\.(wait|notify|notifyAll)\(.*",
    r".*\.(setDefault|register|parallel|assertTimeout|mockStatic|mockConstruction)\w*\(.*",
    r"org/assertj/core/api/Assertions\.(set|use)\w+\(.*",
    r"java/lang/\w+\.get(Boolean|Integer|Long)\(.*",
    r"java/(io/Print\w+|util/Formatter)\.<init>\(Ljava/lang/String;.*",
    r"java/io/ObjectInput(Stream)?\.read(Object|Unshared)\(.*",
    r".*L(java/io/File|java/nio/file/Path|java/net/URL);.*",
];

static PATTERNS: LazyLock<[Regex; 4]> = LazyLock::new(|| {
    [TYPES, STATEFUL_TYPES, MEMBERS, STATEFUL_MEMBERS].map(|patterns| {
        let any = patterns.join("|").replace(r"\w", "[[:word:]]");
        Regex::new(&format!("^(?:{any})$")).expect("the patterns are constants")
    })
});

pub fn is_stateless_type(name: &str) -> bool {
    let [types, exceptions, ..] = &*PATTERNS;
    types.is_match(name) && !exceptions.is_match(name)
}

pub fn is_stateless(member: MemberRef) -> bool {
    let [.., members, exceptions] = &*PATTERNS;
    let whole = format!("{}.{}{}", member.owner, member.name, member.descriptor);
    members.is_match(&whole) || is_stateless_type(member.owner) && !exceptions.is_match(&whole)
}

/// Whether a class that is not stateless only starts or coordinates threads.
pub fn is_about_threads(class: &str) -> bool {
    let packages = ["java/util/concurrent/", "java/util/stream/"];
    ["java/lang/Thread", "java/lang/Object"].contains(&class)
        || packages.iter().any(|it| class.starts_with(it))
}

/// For a class that is not stateless. Reflection keeps nothing that it is given.
pub fn may_keep_arguments(class: &str) -> bool {
    class != "java/lang/Class"
}

/// For a class that is not stateless: whether one test can leave something there for the next, other
/// than a file or a JVM-wide setting, which the agent sees.
pub fn may_keep_unseen_state(class: &str) -> bool {
    let seen = [
        "java/io/File",
        "java/io/RandomAccessFile",
        "java/nio/file/",
        "java/lang/reflect/",
    ];
    may_keep_arguments(class)
        && class != "java/lang/System"
        && !is_about_threads(class)
        && !seen.iter().any(|it| class.starts_with(it))
}

/// Whether objects of the class use no state but their fields, or else use it through `marked`
/// code. A lambda's class is named after the class that made it.
pub fn is_plain_data(class: &str, marked: [&Program; 2]) -> bool {
    let get = |name: &str| marked.iter().find_map(|it| it.get(name));
    let (host, is_lambda) = class
        .split_once("$$Lambda")
        .map_or((class, false), |it| (it.0, true));
    let is_unseen = |constant: Constant| match constant {
        Constant::MethodHandle { member, .. } => {
            // Loading a class by a reference to `forName` is a conversion of text, not a set-up.
            get(member.owner).is_none()
                && !is_stateless(member)
                && (member.owner, member.name) != ("java/lang/Class", "forName")
        }
        _ => false,
    };
    match get(host) {
        // It may be a reference to a library's method.
        Some(host) if is_lambda => host.parse().is_ok_and(|ClassFile { pool, .. }| {
            !(1..pool.count())
                .filter_map(|it| pool.constant(it))
                .any(is_unseen)
        }),
        Some(_) => true,
        // A mock keeps its state elsewhere.
        None => is_stateless_type(host) && !host.starts_with("org/"),
    }
}

/// The libraries' classes that get marks, so that a test can use them and still be self-contained.
pub fn libraries_to_mark(
    program: &Program,
    class_path: &[PathBuf],
    test_classes: &[String],
) -> Program {
    /// Each costs time to mark, and one that has no marks is only taken to keep state.
    const MOST_CLASSES: usize = 2000;
    let given_state = test_classes
        .par_iter()
        .filter(|it| stateful_extension(it, program).is_some());
    // An application's frameworks are large, and keep state anyway.
    if 3 * given_state.count() > test_classes.len() {
        return Program::default();
    }
    let is_framework = |name: &str| {
        ["org/junit/", "org/testng/", "org/mockito/", "java"]
            .iter()
            .any(|it| name.starts_with(it))
    };
    program.libraries(class_path, MOST_CLASSES, |it| {
        !is_stateless_type(it) && !is_framework(it)
    })
}

/// A runner, an extension or an annotation by which a framework may hand the test class objects
/// that outlive it, such as the beans of a cached context. `test_class` is dotted.
pub fn stateful_extension(test_class: &str, program: &Program) -> Option<String> {
    let name = test_class.replace('.', "/");
    let mut pending = vec![name.clone()];
    let mut seen = HashSet::new();
    // A framework may make the test's objects before any test starts, so their use of state is not seen.
    let oldest = program.class_and_ancestors(&name).last();
    let base = oldest
        .and_then(|it| Some(it.super_name()?.to_owned()))
        .unwrap_or(name);
    if !is_stateless_type(&base) {
        return Some(base);
    }
    while let Some(name) = pending.pop() {
        let Some(class) = program.get(&name).filter(|_| seen.insert(name.clone())) else {
            continue;
        };
        let Some((class, named)) = class.parse().ok().and_then(with_annotated_types) else {
            return Some(name);
        };
        let is_foreign = |it: &&String| program.get(it).is_none() && !is_stateless_type(it);
        if let Some(foreign) = named.iter().find(is_foreign) {
            return Some(foreign.clone());
        }
        let mentioned = (1..class.pool.count()).filter_map(|index| class.pool.class_name(index));
        let nested =
            mentioned.filter(|it| it.strip_prefix(&name).is_some_and(|it| it.starts_with('$')));
        let related = class.interfaces().chain(class.super_name()).chain(nested);
        pending.extend(related.map(String::from).chain(named));
    }
    None
}

fn with_annotated_types(class: ClassFile) -> Option<(ClassFile, Vec<String>)> {
    let members = class.fields.iter().chain(&class.methods);
    let mut named = Vec::new();
    for attributes in members.map(|it| &it.attributes).chain([&class.attributes]) {
        let types = class.types_in_visible_annotations(attributes).ok()?;
        named.extend(types.into_iter().map(String::from));
    }
    Some((class, named))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_code_without_state_is_stateless() {
        let stateless = |owner, name, descriptor| {
            is_stateless(MemberRef {
                owner,
                name,
                descriptor,
            })
        };
        assert!(stateless(
            "java/util/ArrayList",
            "add",
            "(Ljava/lang/Object;)Z"
        ));
        assert!(stateless(
            "java/io/PrintWriter",
            "<init>",
            "(Ljava/io/Writer;)V"
        ));
        assert!(stateless(
            "java/lang/System",
            "lineSeparator",
            "()Ljava/lang/String;"
        ));
        // Compilers put these on every test class.
        assert!(
            is_stateless_type("kotlin/Metadata")
                && is_stateless_type("scala/reflect/ScalaSignature")
        );
        for (owner, name, descriptor) in [
            ("java/io/PrintWriter", "<init>", "(Ljava/lang/String;)V"),
            ("java/io/File", "exists", "()Z"),
            ("java/lang/System", "in", "Ljava/io/InputStream;"),
            (
                "java/lang/InheritableThreadLocal",
                "get",
                "()Ljava/lang/Object;",
            ),
            ("java/util/Locale", "setDefault", "(Ljava/util/Locale;)V"),
            (
                "java/util/logging/Logger",
                "getLevel",
                "()Ljava/util/logging/Level;",
            ),
            ("com/example/Library", "call", "()V"),
        ] {
            assert!(!stateless(owner, name, descriptor), "{owner}.{name}");
        }
    }
}
