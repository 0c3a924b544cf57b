//! What is hidden, and what stays.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const HERE: &str = env!("CARGO_MANIFEST_DIR");

fn of(arguments: &[&str]) -> Secrets {
    let mut values = Values::default();
    arguments.iter().for_each(|it| values.add_argument(it));
    Secrets::new(values)
}

#[test]
fn a_secret_is_hidden_however_it_is_given_cut_or_escaped() {
    let token = "-Dapi.token=Zq81xK4mPw09hT5vB2nLc7YdR3";
    #[rustfmt::skip]
    let cases = [
        ("-Ddb.password=p4ss", "annp4ss", "ann***"),
        ("-Dmode=strict mode", "in strict mode.", "in ***."),
        ("-Dpin.key=1234", "1234, 912345", "***, 912345"),
        ("-Dkey=a\"b'c", "<a\"b'c>", "<***>"),
        ("-Durl=db://ann:p4ss@host", "p4ss for ann@host", "*** for ann@host"),
        ("-Durl=db://ann:p%40ss%2Fx@host", "not p@ss/x", "not ***"),
        ("-Durl=jdbc:x://host/db?ssl=required&password=p4ss", "p4ss required", "*** required"),
        ("-Dargs=-Da=1 -Dpass='red fox'", "a red fox", "a ***"),
        (r#"-Djson={"user": "ann", "secret": "red fox"}"#, "ann, red fox", "ann, ***"),
        ("-javaagent:a.jar=debug,apiKey=p4ss", "a.jar debug p4ss", "a.jar debug ***"),
        ("-agentlib:x=Zq81xK4mPw09", "bad: Zq81xK4mPw09", "bad: ***"),
        ("--password=p4ss", "Unrecognized option: --password=p4ss", "Unrecognized option: --password=***"),
        ("-ea", "Picked up _JAVA_OPTIONS: -Da=1\nError", "Picked up _JAVA_OPTIONS: ***\nError"),
        (token, "expected:<...Pw09hT[5v]B2nL...> but was:<...Pw09hT[]B2nL...>", "expected:<...***...> but was:<...***[]***...>"),
        (token, "expected:<Zq81x[K4mPw09hT5vB2nLc7YdR3]> but was:<Zq81x[]>", "expected:<***]> but was:<***[]>"),
        (token, "...YdR3 and Zq81...", "...*** and ***..."),
        (token, "q81xK4mPw09h, ZQ81XK4MPW09, [Z, q, 8, 1, x, K, 4, m]", "***, ***, [***]"),
        ("-Dconfig=Zq81xK4mPw09hT5vB2", "got K4mPw09hT5", "got ***"),
        ("-Dpass=Zq81xK4mPw09", "Basic YW5uOlpxODF4SzRtUHcwOQ==", "Basic YW5uOlpx***=="),
        ("-Dphrase=correct horse battery staple", "<[co]rrect horse battery ...>", "<[*** ...>"),
        ("-Dpass=correct horse battery", "was: orrect horse", "was: ***"),
        ("-Dkey=AAAB3Nza\nC1yc2EAA\nx9==", "  \"AAAB3Nza\r\n   C1yc2EAA\\nx9==\"", "  \"***\""),
        ("-Dkey=AAAB3Nza\nx9==", "x9==\n", "***\n"),
        ("-Dpass=gr\"ü\\ße é1", r#"gr\"\u00fc\\\u00DFe \u00e91 gr%22%C3%BC%5C%C3%9Fe+%C3%A91"#, "*** ***"),
        ("-Dpass=größe<1>x", "gr??e<1>x gr&#246;&#xdf;e&lt;1&gt;x", "*** ***"),
    ];
    let hidden = cases.map(|(argument, text, _)| of(&[argument]).hide(text));
    let wrong = hidden
        .iter()
        .zip(cases)
        .filter(|(hidden, case)| *hidden != case.2);
    assert_eq!(Vec::from_iter(wrong), []);
}

#[test]
fn ordinary_words_numbers_classes_and_paths_stay() {
    let secrets = of(&[
        "-Dfile.encoding=UTF-8",
        "-Dauth.enabled=true",
        "-Dauthor=Anna",
        "-Dmode=expected failures",
        "-Ddb.password=test",
        "-Dpg.password=postgres",
        "-Dmail.password=password123",
        "-Dapi.key=expected-Zq81xK4mPw09",
        "-Djava.util.logging.manager=org.apache.logging.log4j.jul.LogManager",
        "-Dauth.provider=com.example.auth.Provider",
        "-Dauth.url=https://login.example.com/start",
        "--add-opens=java.base/java.lang=ALL-UNNAMED",
        &format!("-Dbasedir={HERE}"),
        &format!("-DkeyStore={HERE}/missing.jks"),
        "-DkeyFile=src/lib.rs",
    ]);
    let text = format!(
        "org.postgresql.util.PSQLException: wrong password, expected:<true> but was:<12345678> in \
         UTF-8 for Anna's latest at https://example.com in {HERE}/src/lib.rs\n\
         at org.apache.logging.log4j.core.Logger.log(Logger.java:12)\n\
         at com.example.test.TillTest.adds(TillTest.java:1234)\n\
         at java.base/java.lang.Thread.run(Thread.java:840)"
    );
    assert_eq!(secrets.hide(&text), text);
}

#[test]
fn rows_of_a_test_lose_their_secrets_and_stay_apart() {
    let secrets = of(&["-Da.key=test", "-Db.key=Zq81xK4m", "-Denv=Production"]);
    for (name, hidden) in [
        ("a.T.inProduction[test](a.T)", "a.T.inProduction[***](a.T)"),
        (
            "a.T.inProduction[Zq81xK4m](a.T)",
            "a.T.inProduction[***2](a.T)",
        ),
        ("a.T.inProduction[test](a.T)", "a.T.inProduction[***](a.T)"),
        ("a.T.test(Zq81xK4m) [0](a.T)", "a.T.test(***) [0](a.T)"),
        ("a.T.Zq81xK4m(a.T)", "a.T.***(a.T)"),
        (
            "a.T.[engine:junit-vintage]/[test:test%5Btest%5D(a.T)]",
            "a.T.[engine:junit-vintage]/[test:test%5B***%5D(a.T)]",
        ),
    ] {
        assert_eq!(secrets.hide_in_test_name(name.into()), hidden);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn no_long_piece_of_a_token_is_left(
        token in "[A-Za-z0-9_-]{40,600}",
        (start, length) in (0..20usize, 15..600usize),
        around in "[ -,.:-@]{0,20}",
    ) {
        let piece = &token[start..token.len().min(start + length)];
        let text = format!("{around} {piece} {around}");
        let hidden = of(&[&format!("-Dtoken={token}")]).hide(&text);
        prop_assert_eq!(hidden, format!("{around} *** {around}"));
    }

    #[test]
    fn any_text_can_be_searched_for_any_value(value in "[%\\\\&#;:/=u0-9é€ ]{0,30}", text in ".{0,9}") {
        let secrets = of(&[&format!("-Dkey={value}")]);
        let hidden = secrets.hide(&format!("{text}{value}{text}"));
        prop_assert!(hidden.len() <= 3 * (value.len() + 2 * text.len()));
    }
}
