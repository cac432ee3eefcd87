//! The runner as a build graph, driven by a toy compiler.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Barrier, Mutex};

use cuebake_job::{Artifact, Diagnostic, Host, Job, Product, map_in_parallel, read_text};
use cuebake_runner::Status::{Failed, Ran, Reused, Skipped};
use cuebake_runner::{Observer, Report, Settings, Status, Step, run};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tempfile::TempDir;

type Work = dyn Fn(&dyn Host) -> Result<Product, Diagnostic> + Send + Sync;

struct Toy(Box<Work>);

impl Job for Toy {
    fn kind(&self) -> &'static str {
        "toy"
    }

    fn options(&self) -> Vec<u8> {
        Vec::new()
    }

    fn run(&self, host: &dyn Host) -> Result<Product, Diagnostic> {
        self.0(host)
    }
}

struct Unseen;
impl Observer for Unseen {}

struct Project(TempDir);

impl Project {
    fn new(files: &[(&str, &str)]) -> Self {
        let project = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| project.write(name, text));
        project
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn step(
        &self,
        source: &str,
        work: impl Fn(&dyn Host) -> Result<Product, Diagnostic> + Send + Sync + 'static,
    ) -> Step {
        Step::of_job(self.path(source), Vec::new(), Toy(Box::new(work)))
    }

    /// Keeps a source's words but for `#comments`, and replaces `@name` by `near/name` or `far/name`.
    fn compile(&self, source: &str, output: &str) -> Step {
        let (root, from, to) = (self.path(""), self.path(source), self.path(output));
        let step = self.step(source, move |host| {
            let read = |path: &Path| read_text(host, path, 1024);
            let text = read(&from)?.ok_or_else(|| Diagnostic::error(&from, "no source"))?;
            let mut bytes = Vec::new();
            for word in text.split_whitespace().filter(|word| !word.starts_with('#')) {
                let Some(header) = word.strip_prefix('@') else {
                    bytes.extend(word.bytes());
                    continue;
                };
                let near = read(&root.join("near").join(header))?;
                let found =
                    if near.is_some() { near } else { read(&root.join("far").join(header))? };
                bytes.extend(found.ok_or_else(|| Diagnostic::error(&from, "no header"))?.bytes());
            }
            Ok(Product {
                values: vec![bytes.clone()],
                artifacts: vec![Artifact::new(to.clone(), bytes)],
            })
        });
        Step { outputs: vec![self.path(output)], ..step }
    }

    fn run(&self, steps: &[Step], threads: usize) -> Report {
        let (root, searched) = (Some(self.path("out")), vec![self.path("src")]);
        run(steps, &Settings { threads, root, searched, ..Settings::default() }, &Unseen)
    }

    fn statuses(&self, steps: &[Step]) -> Vec<Status> {
        self.run(steps, 2).steps.iter().map(|step| step.status).collect()
    }
}

#[test]
fn an_unchanged_output_stops_the_rebuild() {
    let project = Project::new(&[("a", "one")]);
    let steps = [project.compile("out/b", "out/c"), project.compile("a", "out/b")];
    assert_eq!(project.statuses(&steps), [Ran, Ran]);
    project.write("a", "one #more");
    assert_eq!(project.statuses(&steps), [Reused, Ran]);
    project.write("a", "two");
    assert_eq!(project.statuses(&steps), [Ran, Ran]);
    assert_eq!(project.read("out/c"), "two");
}

#[test]
fn a_value_is_handed_on_even_from_a_reused_step() {
    let project = Project::new(&[("a", "one"), ("b", "")]);
    let seen = Arc::new(Mutex::new(Vec::new()));
    let log = seen.clone();
    let reader = project.step("b", move |host| {
        log.lock().unwrap().push(host.values()[0].to_vec());
        Ok(Product::default())
    });
    let steps = [project.compile("a", "out/a"), Step { follows: vec![(0, 0)], ..reader }];
    project.statuses(&steps);
    project.write("a", "one #more");
    assert_eq!(project.statuses(&steps), [Ran, Reused]);
    project.write("b", "changed");
    assert_eq!(project.statuses(&steps), [Reused, Ran]);
    project.write("a", "two");
    assert_eq!(project.statuses(&steps), [Ran, Ran]);
    assert_eq!(*seen.lock().unwrap(), [b"one", b"one", b"two"]);
}

#[test]
fn a_file_that_appears_where_one_was_sought_rebuilds() {
    let project = Project::new(&[("a", "@h"), ("far/h", "far")]);
    let steps = [project.compile("a", "out/a")];
    project.statuses(&steps);
    project.write("near/unrelated", "");
    assert_eq!(project.statuses(&steps), [Reused]);
    project.write("near/h", "near");
    assert_eq!(project.statuses(&steps), [Ran]);
    assert_eq!(project.read("out/a"), "near");
}

#[test]
#[cfg(unix)]
fn a_change_that_keeps_size_and_time_rebuilds_and_a_touch_does_not() {
    let project = Project::new(&[("a", "one")]);
    let steps = [project.compile("a", "out/a")];
    // A stamp is trusted only once the file system's clock has moved on.
    std::thread::sleep(std::time::Duration::from_millis(50));
    project.statuses(&steps);
    let modified = fs::metadata(project.path("a")).unwrap().modified().unwrap();
    project.write("a", "two");
    fs::File::open(project.path("a")).unwrap().set_modified(modified).unwrap();
    assert_eq!(project.statuses(&steps), [Ran]);
    project.write("a", "two");
    assert_eq!(project.statuses(&steps), [Reused]);
}

#[test]
fn a_file_edited_while_its_step_runs_is_done_again() {
    let project = Project::new(&[("a", "before")]);
    let path = project.path("a");
    let steps = [project.step("a", move |_| {
        fs::write(&path, "in the middle").unwrap();
        Ok(Product::default())
    })];
    project.statuses(&steps);
    project.write("a", "before");
    assert_eq!(project.statuses(&steps), [Ran]);
}

#[test]
fn a_failure_or_a_panic_holds_back_only_what_needs_it() {
    let project = Project::new(&[("bad", "@missing"), ("good", "fine")]);
    let steps = [
        project.compile("bad", "out/bad"),
        project.compile("out/bad", "out/linked"),
        project.step("good", |_| panic!("a fault")),
        project.compile("good", "out/good"),
    ];
    assert_eq!(project.statuses(&steps), [Failed, Skipped, Failed, Ran]);
    let again = project.run(&steps, 1);
    assert_eq!(again.steps[0].status, Failed);
    assert_eq!(again.steps[2].diagnostics[0].message, "cuebake itself failed: a fault");
}

#[test]
fn a_cycle_is_shown_as_its_path_and_the_rest_runs() {
    let project = Project::new(&[("c", "fine")]);
    let steps = [project.compile("a", "b"), project.compile("b", "a"), project.compile("c", "d")];
    let report = project.run(&steps, 2);
    let message =
        report.steps[0].diagnostics[0].message.replace(project.path("").to_str().unwrap(), "");
    assert_eq!(message, "steps need each other: a -> b -> a");
    assert_eq!(report.steps.iter().map(|s| s.status).collect::<Vec<_>>(), [Failed, Skipped, Ran]);
}

#[test]
fn the_costliest_chain_starts_first() {
    let project = Project::new(&[]);
    let order = Arc::new(Mutex::new(Vec::new()));
    let step = |name: &'static str, cost, follows| {
        let order = order.clone();
        let work = move |_: &dyn Host| {
            order.lock().unwrap().push(name);
            Ok(Product::default())
        };
        Step { cost, follows, ..project.step(name, work) }
    };
    project.run(
        &[step("alone", 5, vec![]), step("head", 1, vec![]), step("tail", 9, vec![(1, 0)])],
        1,
    );
    assert_eq!(*order.lock().unwrap(), ["head", "tail", "alone"]);
}

#[test]
fn a_lone_step_gets_the_spare_threads() {
    let project = Project::new(&[]);
    let steps = [project.step("a", |host| {
        let meeting = Barrier::new(2);
        assert_eq!(map_in_parallel(host, 2, |index| (meeting.wait(), index).1), [0, 1]);
        Ok(Product::default())
    })];
    assert_eq!(project.statuses(&steps), [Ran]);
}

#[test]
fn a_journal_cut_or_damaged_anywhere_costs_only_repeated_work() {
    let project = Project::new(&[("a", "one"), ("b", "two")]);
    let steps = [project.compile("a", "out/a"), project.compile("b", "out/b")];
    project.statuses(&steps);
    let path = project.path("out/.bake/journal");
    let whole = fs::read(&path).unwrap();
    for position in (0..whole.len()).step_by(13) {
        let mut flipped = whole.clone();
        flipped[position] ^= 0x41;
        for damaged in [&whole[..position], &flipped] {
            fs::write(&path, damaged).unwrap();
            assert!(project.statuses(&steps).contains(&Ran));
            assert_eq!(project.statuses(&steps), [Reused, Reused]);
        }
    }
}

#[test]
fn the_journal_does_not_grow_with_the_number_of_runs() {
    let project = Project::new(&[("b", "steady")]);
    let steps = [project.compile("a", "out/a"), project.compile("b", "out/b")];
    for round in 0..100 {
        project.write("a", &round.to_string());
        assert_eq!(project.statuses(&steps), [Ran, if round == 0 { Ran } else { Reused }]);
    }
    assert!(fs::metadata(project.path("out/.bake/journal")).unwrap().len() < 4000);
}

/// Compiles every source in `src`, and returns the outputs by name.
fn build(project: &Project) -> BTreeMap<String, String> {
    let names = |folder| {
        let entries = fs::read_dir(project.path(folder)).into_iter().flatten();
        entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .filter(|name| name != ".bake")
    };
    let steps: Vec<Step> = names("src")
        .map(|name| project.compile(&format!("src/{name}"), &format!("out/{name}")))
        .collect();
    assert!(!project.statuses(&steps).contains(&Failed));
    names("out").map(|name| (name.clone(), project.read(&format!("out/{name}")))).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(3), ..Default::default() })]

    #[test]
    fn after_any_edits_an_incremental_build_equals_a_clean_one(
        edits in prop::collection::vec(("src/[abc]|near/[gh]", prop::option::of("(@g |@h |x |y ){0,3}")), 1..14),
    ) {
        let mut files = BTreeMap::from([("far/g", "G"), ("far/h", "H")]);
        let project = Project::new(&Vec::from_iter(files.clone()));
        for (name, text) in &edits {
            match text {
                Some(text) => {
                    project.write(name, text);
                    files.insert(name, text);
                }
                None if files.remove(name.as_str()).is_some() => fs::remove_file(project.path(name)).unwrap(),
                None => {}
            }
            prop_assert_eq!(build(&project), build(&Project::new(&Vec::from_iter(files.clone()))));
        }
    }
}
