use super::*;

fn cached(cache: &Studio) -> String {
    format!("{BAKE} --cache {}", cache.path("").display())
}

#[test]
fn a_second_checkout_of_the_demo_runs_nothing_and_gets_the_same_files() {
    let (cache, first, second) = (Studio::new(), Studio::demo(), Studio::demo());
    let [ran, ..] = first.counts(&cached(&cache));
    assert_eq!(second.counts(&cached(&cache)), [0, ran, 0]);
    second.assert_same("", &first);
    assert_eq!(second.exit_code("out/game"), 0);
    second.assert_up_to_date();
}

#[test]
fn an_object_is_shared_only_with_the_same_headers_and_compiler() {
    let cache = Studio::new();
    let result = |change: &dyn Fn(&Studio)| {
        let studio = game();
        studio.wrap_compiler("exec cc \"$@\"");
        change(&studio);
        let [ran, ..] = studio.counts(&(cached(&cache) + " --toolchain own.yaml"));
        (ran, studio.exit_code("out/game"))
    };
    assert_eq!(result(&|_| {}), (2, 1));
    assert_eq!(result(&|it| it.write("second/value.h", "#define VALUE 2\n")), (2, 2));
    assert_eq!(result(&|it| it.write("first/value.h", "#define VALUE 3\n")), (2, 3));
    assert_eq!(result(&|it| it.wrap_compiler("exec cc -Dother \"$@\"")), (2, 1));
    assert_eq!(result(&|it| it.write("first/unrelated.h", "")), (0, 1));
}

#[test]
fn a_compilers_warning_comes_from_the_cache_and_can_be_denied() {
    let cache = Studio::new();
    for summary in ["2 steps ran", "2 from the cache"] {
        let studio = game();
        studio.write("second/value.h", "#warning mend me\n#define VALUE 1\n");
        let run = studio.run(&(cached(&cache) + " --deny-warnings"));
        run.mentions(1, "mend me");
        run.mentions(1, summary);
    }
}

#[test]
fn a_local_command_stays_out_of_the_cache() {
    let (cache, target) = (Studio::new(), "kind: command, run: [pwd], stdout: true, outputs: [o]");
    let bakefile = format!("targets: {{a: {{{target}}}, b: {{{target}, local: true}}}}");
    let counts = || project(&[("Bakefile", &bakefile)]).counts(&cached(&cache));
    assert_eq!([counts(), counts()], [[2, 0, 0], [1, 1, 0]]);
}
