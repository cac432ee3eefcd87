use std::fs;

use crate::sound::take;
use crate::studio::Studio;

fn cached(line: &str, cache: &Studio) -> String {
    format!("{line} --cache {}", cache.path("").display())
}

fn takes() -> Studio {
    let studio = Studio::new();
    studio.write("vo/a.wav", take(0.3));
    studio.write("vo/b.wav", take(0.5));
    studio
}

#[test]
fn another_checkout_runs_nothing_however_it_names_its_folders() {
    let (cache, first, second) = (Studio::new(), takes(), takes());
    assert_eq!(first.counts(&cached("vo -o out", &cache)), [2, 0, 0]);
    let line = format!("{} -o out", second.path("vo").display());
    second.run(&cached(&line, &cache)).says(0, "2 from the cache");
    second.assert_same("out", &first);
    assert_eq!(second.counts(&cached("vo -o elsewhere/deep", &cache)), [0, 2, 0]);
    second.run("vo -o out").says(0, "2 up to date");
}

#[test]
fn options_content_and_new_neighbours_are_misses_and_warnings_come_along() {
    let (cache, studio) = (Studio::new(), takes());
    let counts = |flags: &str| studio.counts(&cached(&format!("lipsync vo {flags}"), &cache));
    assert_eq!([counts(""), counts(""), counts("--fps 24")], [[2, 0, 0], [0, 2, 0], [2, 0, 0]]);
    studio.write("vo/a.wav", take(0.4));
    assert_eq!(counts(""), [1, 1, 0]);
    studio.write("vo/b.txt", "Nobody expects a quiet evening under these circumstances.");
    let [first, second] = [(); 2].map(|()| studio.json(&cached("lipsync vo", &cache)));
    assert_eq!([&first["ran"], &second["ran"]], [1, 0]);
    assert!(first["diagnostics"][0].is_object() && first["diagnostics"] == second["diagnostics"]);
    studio.remove("vo/b.txt");
    assert_eq!(counts(""), [0, 2, 0]);
}

#[test]
fn any_damage_is_a_miss_and_is_mended() {
    let (cache, clean, mut random) = (Studio::new(), takes(), fastrand::Rng::with_seed(1));
    // A preview is too large to lie inside its entry.
    let line = cached("lipsync vo -o out --format txt,html", &cache);
    clean.succeed(&line);
    let files = Vec::from_iter(cache.files("").into_iter().filter(|it| !it.contains(".git")));
    assert!(files.len() >= 4);
    for (number, name) in files.iter().cycle().take(3 * files.len()).enumerate() {
        let mut bytes = fs::read(cache.path(name)).unwrap();
        let at = random.usize(..bytes.len());
        match number / files.len() {
            0 => bytes[at] ^= 1,
            1 => bytes.truncate(at),
            _ => bytes = fs::read(cache.path(&files[(number + 1) % files.len()])).unwrap(),
        }
        cache.write(name, bytes);
        let fresh = takes();
        fresh.succeed(&line);
        fresh.assert_same("out", &clean);
    }
    assert_eq!(takes().counts(&line), [0, 2, 0]);
}

#[test]
fn a_cache_keeps_to_its_size_and_a_read_only_one_is_left_alone() {
    let (cache, studio) = (Studio::new(), takes());
    studio.succeed(&cached("lipsync vo --cache-read-only", &cache));
    studio.succeed(&cached("lipsync vo --check", &cache));
    assert_eq!(cache.files(""), [""; 0]);
    cache.write("notes.txt", [0; 50_000]);
    for fps in 20..30 {
        studio.succeed(&cached(
            &format!("lipsync vo --format txt --fps {fps} --cache-size 40k"),
            &cache,
        ));
    }
    assert!((5..=11).contains(&cache.files("").len()) && cache.path("notes.txt").exists());
    let counts =
        |fps| studio.counts(&cached(&format!("lipsync vo --format txt --fps {fps}"), &cache));
    assert_eq!([counts(29), counts(20)], [[0, 2, 0], [2, 0, 0]]);
}

#[test]
fn a_cache_that_cannot_be_written_costs_one_warning() {
    let studio = takes();
    studio.write("file", "");
    let result = studio.json("vo -o out --cache file");
    assert_eq!((&result["ran"], result["diagnostics"].as_array().unwrap().len()), (&2.into(), 1));
}

#[test]
fn an_id_file_never_comes_from_the_cache() {
    let (cache, [first, second]) = (Studio::new(), [(); 2].map(|()| Studio::new()));
    [&first, &second].iter().for_each(|it| it.write("a.md", "# Gate\nMira: Hello.\n"));
    let line = cached("a.md -o out", &cache);
    assert_eq!([first.counts(&line), second.counts(&line)], [[1, 0, 0], [1, 0, 0]]);
    assert_eq!(second.counts(&cached("a.md -o again", &cache)), [0, 1, 0]);
    assert_eq!(second.read("a.ids.tsv"), first.read("a.ids.tsv"));
}

#[test]
fn a_deck_from_the_cache_never_replaces_one_with_another_history() {
    let (cache, [fresh, used, plain]) = (Studio::new(), [(); 3].map(|()| Studio::new()));
    for studio in [&used, &plain] {
        studio.write("a.csv", "Name,Use\nLamp,Light\nRope,Climb\n");
        studio.succeed("cards a.csv -o out");
    }
    [&fresh, &used, &plain].iter().for_each(|it| it.write("a.csv", "Name,Use\nLamp,Shine\n"));
    let line = cached("cards a.csv -o out", &cache);
    assert_eq!([fresh.counts(&line), used.counts(&line)], [[1, 0, 0], [1, 0, 0]]);
    plain.succeed("cards a.csv -o out");
    used.assert_same("out", &plain);
}
