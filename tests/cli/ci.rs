use std::net::TcpListener;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::sound::take;
use crate::studio::{Run, Studio};

/// A server that hangs up on every caller, and counts them.
fn dead_server() -> (String, Arc<AtomicUsize>) {
    let (listener, calls) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::<AtomicUsize>::default());
    let (url, counted) = (format!("grpc://{}", listener.local_addr().unwrap()), calls.clone());
    std::thread::spawn(move || listener.incoming().for_each(|_| _ = counted.fetch_add(1, Relaxed)));
    (url, calls)
}

#[test]
fn without_its_farm_a_run_warns_once_and_works_here() {
    let (studio, (url, calls)) = (Studio::with_takes(&["a.wav", "b.wav", "c.wav"]), dead_server());
    let line = format!("lipsync . -o out --remote {url} --remote-header authorization=hunter2");
    let said = studio.succeed(&line).stderr;
    assert!(said.contains(&url) && said.ends_with("3 files converted, 1 warning\n"), "{said}");
    assert!(said.matches("warning:").count() == 1 && !said.contains("hunter2"), "{said}");
    let before = calls.load(Relaxed);
    studio.run(&line).says(0, "3 up to date");
    assert!(before > 0 && calls.load(Relaxed) == before);
}

#[test]
fn a_wrong_address_or_header_is_refused_without_being_quoted() {
    let (studio, (url, _)) = (Studio::with_takes(&["a.wav"]), dead_server());
    let with_password = url.replace("://", "://me:hunter2@");
    for (flags, variable, cause) in [
        (format!("--remote {with_password}"), "", "credentials go in --remote-header"),
        (format!("--cache {}", with_password.replace("grpc", "http")), "", "grpc://HOST:PORT"),
        (format!("--remote {url} --remote-header hunter2"), "", "NAME=VALUE"),
        (format!("--cache {url}"), "a=b\nhunter2", "NAME=VALUE"),
    ] {
        let mut command = studio.command(&format!("lipsync a.wav {flags}"));
        let run = Run::of(command.env("CUEBAKE_REMOTE_HEADERS", variable));
        run.mentions(2, cause);
        assert!(!run.stderr.contains("hunter2"), "{}", run.stderr);
    }
    studio.write("tool.yaml", format!("lipsync: {{remote: '{url}'}}"));
    studio.run("a.wav").mentions(1, "`remote` belongs to a whole run");
}

#[test]
fn denied_warnings_fail_a_run_that_reuses_its_work_too() {
    let studio = Studio::with_takes(&["a.wav"]);
    studio.succeed("lipsync . -o out --analyzer loudness --deny-warnings");
    studio.write("b.wav", &take(0.3)[..50_000]);
    for _ in 0..2 {
        studio.run("lipsync . -o out --deny-warnings").mentions(1, "--deny-warnings allows no");
    }
    studio.succeed("lipsync . -o out");
}

#[test]
fn a_junit_report_has_a_case_for_each_file_and_replaces_nothing_else() {
    let studio = Studio::with_takes(&["a&b.wav"]);
    studio.write("bad.wav", "not a sound");
    studio.write("scene.md", "# Gate\nMira: Hello \u{1}<b>.\n-> Nowhere]]>\n");
    assert_eq!(studio.run(". gone.wav -o out --check --junit reports/all.xml").code, 1);
    let report = studio.read("reports/all.xml");
    let mut reader = quick_xml::Reader::from_str(&report);
    while reader.read_event().unwrap() != quick_xml::events::Event::Eof {}
    for part in [r#"tests="4" failures="3""#, "a&amp;b.wav\"", "scene.md:3:", "gone.wav"] {
        assert!(report.contains(part), "{part} in {report}");
    }
    studio.run("lipsync a&b.wav --junit scene.md").mentions(1, "which is no report");
}
