//! Each input is the file that `FUZZ_FILE` names, among sound ones, in a job that reads it.
//! A name such as `a.docx/word/document.xml` stands for that part of a zip.

mod bake;
mod memory;
mod sound;

use std::path::PathBuf;
use std::sync::LazyLock;
use std::{env, fs};

use cuebake_cards::{Cards, DeckFormat};
use cuebake_dialogue::{DialogueFormat, Document, Export, Link, Project};
use cuebake_job::Job;
use cuebake_lipsync::{Analyzer, LanguageFile, LanguageSource, Lipsync, RigSource};
use cuebake_story::{Functions, Player, check_plan};
use cuebake_voice::{Join, Voice};
use memory::Memory;

static FILE: LazyLock<String> = LazyLock::new(|| env::var("FUZZ_FILE").expect("FUZZ_FILE is set"));

struct Unseen;
impl cuebake_runner::Observer for Unseen {}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (job, name) = FILE.split_once('/').expect("the name begins with its job");
    match job {
        "audio" => audio(bytes),
        "lipsync" => lipsync(Memory::with(name, bytes)),
        "dialogue" => dialogue(Memory::with(name, bytes)),
        "cards" => cards(Memory::with(name, bytes)),
        "sound" => sound::convert(name, bytes),
        "play" => play(name, bytes),
        "init" => bake::init(name, bytes),
        _ => bake::plan(name, bytes),
    }
});

/// The decoder turns a panic in a codec's crate into an error, so only our own count.
fn audio(bytes: &[u8]) {
    std::panic::set_hook(Box::new(|panic| {
        if panic.location().is_none_or(|place| !place.file().contains("registry")) {
            eprintln!("{panic}");
            std::process::abort();
        }
    }));
    let source = Box::new(std::io::Cursor::new(bytes.to_vec()));
    if let Ok(mut decoder) = cuebake_audio::Decoder::open(source) {
        (0..200).take_while(|_| matches!(decoder.next_block(), Ok(Some(_)))).for_each(drop);
    }
}

fn lipsync(host: Memory) {
    let mut options = cuebake_lipsync::Options::default();
    options.lexicon = host.given("lexicon");
    if let Some(path) = host.given("cs") {
        options.language = LanguageSource::Named("cs".into());
        options.language_files.extend(LanguageFile::at(&path));
    }
    options.rig = host.given("rig").map(RigSource::File);
    options.model = host.given("head");
    options.emotion_table = host.given("emotions");
    options.face = options.rig.is_some();
    if options.rig.is_some() || options.model.is_some() || options.emotion_table.is_some() {
        options.analyzer = Analyzer::Loudness;
    }
    let mut formats = vec!["json", "cues", "gltf", "godot", "unity", "textgrid", "papagayo", "srt"];
    if let Some(path) = host.given("mouth-A") {
        options.mouths = cuebake_lipsync::Mouths::among("".as_ref(), vec![path]).ok();
        options.analyzer = Analyzer::Loudness;
        formats = vec!["frames"];
    }
    let output = |name: &str| (name.parse().expect("it is a format"), name.into());
    let outputs = formats.into_iter().map(output).collect();
    let _ = Lipsync::new("a.wav".into(), "a".into(), outputs, options).run(&host);
}

fn dialogue(host: Memory) {
    let mut project = Project::default();
    let mut options = cuebake_dialogue::Options::default();
    project.documents = vec![Document::at(host.given("script").unwrap_or("a.md".into()))];
    options.translations.extend(host.given("fr"));
    let formats = Vec::from_iter(DialogueFormat::all().filter(|it| !it.suffix().ends_with("xlsx")));
    let Ok(linked) = Link::new(project, options.clone(), formats.clone()).run(&host) else {
        return;
    };
    let host = Memory { values: vec![&linked.values[0]], ..host };
    if host.given("takes").is_some() {
        let voice = Voice { recordings: Vec::new(), source_language: "en".into(), documents: 1 };
        let _ =
            Join { voice, folder: PathBuf::new(), report: "r".into(), is_locked: false }.run(&host);
    }
    let mut export = Export::new("a".into(), "out".into(), formats, options);
    export.id_file = Some("a.ids.tsv".into());
    let _ = export.run(&host);
}

fn cards(host: Memory) {
    let mut options = cuebake_cards::Options::default();
    let named = ["words", "text", "kanjidic", "grammar", "sentences", "pitch", "template"];
    let o = &mut options;
    [o.words, o.from_text, o.kanjidic, o.grammar, o.sentences, o.pitch, o.template] =
        named.map(|it| host.given(it));
    options.strokes = host.given("strokes");
    options.all = options.words.is_none() && options.from_text.is_none();
    let table = host.given("table").or(options.template.as_ref().map(|_| "a.csv".into()));
    let table = table.or(host.given("art").map(|_| "lamps.csv".into()));
    options.all &= table.is_none();
    let is_drawn = table.is_some() && options.template.is_none();
    let formats =
        if is_drawn { vec![DeckFormat::Html, DeckFormat::Pdf] } else { vec![DeckFormat::Html] };
    let input = table.unwrap_or("JMdict.xml".into());
    let _ = Cards::new(input, "deck".into(), formats, options).run(&host);
}

/// These readers open real files, in the working folder.
fn play(name: &str, bytes: &[u8]) {
    let is_plan = name.ends_with(".testplan");
    let is_save = name.ends_with(".save.json");
    let (name, story) = if is_plan || is_save { ("a.md", memory::SCRIPT) } else { (name, bytes) };
    fs::write(name, story).expect("the folder is ours");
    let options = cuebake_dialogue::Options::default();
    let functions = Functions::default();
    if let (Some(story), _) = cuebake_dialogue::rehearse(&[name.into()], &options, &functions) {
        let plan = if is_plan { String::from_utf8_lossy(bytes) } else { "line: *\nline: *".into() };
        let mut player = Player::new(&story, &functions);
        if is_save && player.load(&String::from_utf8_lossy(bytes)).is_ok() {
            let _ = player.advance();
            player.load(&player.save()).expect("a player reads its own save");
        }
        let _ = check_plan(&plan, player, story.opening().unwrap_or(""));
    }
}
