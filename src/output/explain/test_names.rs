//! Shortens the names of tests for people.

/// `CalcTest.adds[2]`, from a name as `mutations.xml` spells it.
pub fn readable_test(name: &str) -> String {
    if let Some((class, id)) = name.split_once(".[engine:") {
        return platform_test(class, id);
    }
    // JUnit 4 repeats the class in brackets, and a row's name may hold anything.
    let junit4 = name
        .strip_suffix(')')
        .and_then(|name| name.rsplit_once('('));
    match junit4 {
        Some((test, class)) if test.starts_with(class) => without_package(test).into(),
        _ => without_package(name).into(),
    }
}

fn platform_test(class: &str, id: &str) -> String {
    let mut name = without_package(class).to_owned();
    for segment in id.trim_end_matches(']').split("]/[").skip(1) {
        let value = segment.split_once(':').map_or(segment, |(_, value)| value);
        let value = percent_encoding::percent_decode_str(value).decode_utf8_lossy();
        if let Some(row) = value.strip_prefix('#') {
            name += &format!("[{row}]");
        } else if value != class {
            // Parameter types, or JUnit 4's class, follow the name.
            let own = value.strip_suffix(')').and_then(|own| own.rsplit_once('('));
            if !name.is_empty() {
                name.push('.');
            }
            name += own.map_or(&value, |(own, _)| own);
        }
    }
    name
}

/// By convention a class is the first part of a name to start with a capital.
fn without_package(name: &str) -> &str {
    let mut rest = name;
    while !rest.starts_with(char::is_uppercase) {
        match rest.split_once('.') {
            Some((_, next)) => rest = next,
            None => return name,
        }
    }
    rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_frameworks_name_is_cut_to_class_method_and_row() {
        let jupiter = "a.b.CalcTest.[engine:junit-jupiter]/[class:a.b.CalcTest]";
        let vintage = "a.b.CalcTest.[engine:junit-vintage]/[runner:a.b.CalcTest]";
        for (name, short) in [
            (jupiter.into(), "CalcTest"),
            (format!("{jupiter}/[method:adds()]"), "CalcTest.adds"),
            (
                format!(
                    "{jupiter}/[nested-class:Big]/[test-template:adds(int, %5BI)]/[test-template-invocation:#2]"
                ),
                "CalcTest.Big.adds[2]",
            ),
            (
                format!("{vintage}/[test:adds%5B0%5D(a.b.CalcTest)]"),
                "CalcTest.adds[0]",
            ),
            (
                "a.b.CalcTest.adds[1.5 (x)](a.b.CalcTest)".into(),
                "CalcTest.adds[1.5 (x)]",
            ),
            ("a.b.CalcTest.adds".into(), "CalcTest.adds"),
            ("a.b.lower.adds".into(), "a.b.lower.adds"),
            ("the test suite".into(), "the test suite"),
        ] {
            assert_eq!(readable_test(&name), short);
        }
    }
}
