use std::fs::{self, File};

use super::*;

fn packaged(format: &str) -> Studio {
    let studio = game();
    let package = format!(
        "]}}, box: {{kind: package, format: {format}, deps: [game], sources: [data], exclude: ['**/*.psd']}}}}"
    );
    studio.write("Bakefile", GAME.replace("]}}", &package));
    ["data/a.txt", "data/maps/b.txt", "data/maps/b.psd"]
        .iter()
        .for_each(|name| studio.write(name, name));
    studio.succeed(BAKE);
    studio
}

#[test]
fn a_folder_follows_its_data_file_by_file() {
    let studio = packaged("folder");
    assert_eq!(studio.files("out/box"), ["data/a.txt", "data/maps/b.txt", "game"]);
    assert_eq!(studio.exit_code("out/box/game"), 1);
    studio.remove("data/maps/b.txt");
    studio.write("data/a.txt", "new");
    assert_eq!(studio.reasons(""), ["copy out/box/data/a.txt: data/a.txt changed"]);
    assert!(!studio.path("out/box/data/maps").exists());
}

#[test]
fn a_zip_marks_its_program_as_one_and_is_the_same_every_time() {
    let studio = packaged("zip");
    let mut zip = zip::ZipArchive::new(File::open(studio.path("out/box.zip")).unwrap()).unwrap();
    let entries = (0..zip.len()).map(|index| {
        let entry = zip.by_index_raw(index).unwrap();
        format!("{} {:o}", entry.name().unwrap(), entry.unix_mode().unwrap() & 0o777)
    });
    assert_eq!(Vec::from_iter(entries), ["data/a.txt 644", "data/maps/b.txt 644", "game 755"]);
    let bytes = |studio: &Studio| fs::read(studio.path("out/box.zip")).unwrap();
    assert!(bytes(&studio) == bytes(&packaged("zip")));
}

#[test]
fn a_title_stays_text_in_a_manifest() {
    let bakefile =
        "targets: {Box: {kind: package, sources: [a.txt], with: {title: '<Tom> & {name}'}}}";
    let studio = project(&[("Bakefile", bakefile), ("a.txt", "")]);
    studio.succeed("bake -o out --toolchain macos");
    assert!(
        studio
            .read("out/Box.app/Contents/Info.plist")
            .contains("<string>&lt;Tom&gt; &amp; {name}</string>")
    );
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let studio = packaged("folder");
    File::create(studio.path("data/huge.pak")).unwrap().set_len(5 << 30).unwrap();
    let run = studio.run(BAKE);
    assert!(run.code == 1 && run.stderr.contains("over the limit of 4 GiB"), "{}", run.stderr);
}
