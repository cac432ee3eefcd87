use std::collections::HashMap;
use std::path::Path;

use fastrand::Rng;

use super::*;

/// Gives the documents their IDs, starting from these ID files, and updates the files.
fn run(documents: &[Vec<String>], files: &mut Vec<String>) -> Vec<Vec<String>> {
    files.resize(documents.len(), file::start());
    let ledger = |(index, lines): (usize, &Vec<String>)| Ledger {
        role: Role::Document,
        prefix: "a_".into(),
        records: file::parse(Path::new(""), &files[index]).unwrap(),
        lines: (documents[index][..lines.len()].iter())
            .map(|line| line.split_once(": ").unwrap())
            .map(|(speaker, text)| Line::new(index, "Scene", speaker, text))
            .collect(),
        written_ids: Vec::new(),
    };
    let ledgers: Vec<Ledger> = documents.iter().enumerate().map(ledger).collect();
    let (results, _) = assign(&ledgers);
    assert!(results.iter().all(|result| result.objections.is_empty()));
    let ids =
        results.iter().map(|result| result.ids.iter().map(|id| id.to_string()).collect()).collect();
    *files = results.into_iter().map(|result| result.file).collect();
    ids
}

/// For each draft after the first, where each line's ID stood in the first: `.` if it is new.
fn history(drafts: &[&str]) -> Vec<String> {
    let mut files = Vec::new();
    let mut ids = drafts
        .iter()
        .map(|draft| run(&[draft.split('|').map(String::from).collect()], &mut files).remove(0));
    let first = ids.next().unwrap();
    let place = |id: String| {
        first.iter().position(|old| *old == id).map_or(".".into(), |place| place.to_string())
    };
    ids.map(|ids| ids.into_iter().map(place).collect()).collect()
}

#[test]
fn a_reworded_or_recast_line_keeps_its_id_and_its_replacement_does_not() {
    let drafts = [
        "Guard: Halt. Who goes there?|Mira: A friend.|Guard: Recieved.|Mira: That was close.",
        "Sentry: Halt! Who goes there?|Mira: A friend, I swear.|GUARD: Received.|Mira: Open the gate.",
    ];
    assert_eq!(history(&drafts), ["012."]);
}

#[test]
fn chinese_is_matched_by_its_characters() {
    assert_eq!(
        history(&[
            "卫兵: 站住，你是谁？|米拉: 我是朋友。",
            "卫兵: 站住，你到底是谁？|米拉: 快开门。"
        ]),
        ["0."]
    );
}

#[test]
fn repeated_lines_go_by_their_neighbours() {
    let drafts = [
        "A: Is it locked?|B: Yes.|A: Have you the key?|B: Yes.|A: Will you open it?|B: Yes.",
        "A: Have you the key?|B: Yes.|A: Will you open it now?|B: Yes.",
        "A: Will you open it now?|B: Yes.|A: Are you tired?|B: Yes.|A: Sleep well.|A: Have you the key?|B: Yes.",
    ];
    assert_eq!(history(&drafts), ["2345", "45...23"]);
}

#[test]
fn a_reworded_line_that_could_be_either_of_two_is_new() {
    let drafts = ["A: Look.|B: What?|B: What?|A: There.", "A: Look.|B: What now?|A: There."];
    assert_eq!(history(&drafts), ["0.3"]);
}

#[test]
fn a_short_line_goes_by_its_document_only_if_no_copy_has_come_or_gone() {
    let documents = |texts: [&str; 2]| texts.map(|it| it.split('|').map(String::from).collect());
    let mut files = Vec::new();
    let first = run(&documents(["A: Halt!|B: Oh.|B: Hm.", "A: Halt!|C: Ah.|C: Eh."]), &mut files);
    let shuffled = documents(["B: Oh.|B: Hm.|A: Halt!", "C: Ah.|C: Eh.|A: Halt!"]);
    let ids = run(&shuffled, &mut files.clone());
    assert_eq!([&ids[0][2], &ids[1][2]], [&first[0][0], &first[1][0]]);

    let ids = run(&documents(["B: Oh.|B: Hm.|A: Halt!", "C: Ah.|C: Eh."]), &mut files);
    assert!(!first.concat().contains(&ids[0][2]));
}

#[test]
fn a_cut_line_that_comes_back_regains_its_id() {
    let whole = "A: Is it locked?|B: Yes.|A: Have you the key?|B: Yes.|A: Good.";
    assert_eq!(
        history(&[whole, "A: Is it locked?|B: Yes.|A: Good.", "A: Good.", whole]),
        ["014", "4", "01234"]
    );
}

#[test]
fn a_new_line_with_a_reworded_lines_old_words_is_still_new() {
    let drafts = [
        "A: Open the gate.|B: No.",
        "A: Open the north gate.|B: No.",
        "A: Open the north gate.|B: No.|A: Open the gate.",
    ];
    assert_eq!(history(&drafts), ["01", "01."]);
}

#[test]
fn a_document_of_one_line_over_and_over_is_stable() {
    let (document, mut files) = ([vec!["A: Ha.".to_owned(); 500]], Vec::new());
    assert_eq!(run(&document, &mut files), run(&document, &mut files));
}

/// Writes and rewrites, with words as unevenly common as a language's.
struct Writer {
    random: Rng,
    vocabulary: Vec<String>,
    lines_written: usize,
}

impl Writer {
    fn new(seed: u64, words: usize) -> Self {
        let mut random = Rng::with_seed(seed);
        let word = |rank: usize| {
            (0..2 + (rank + 1).ilog2() / 2 + random.u32(..3)).map(|_| random.lowercase()).collect()
        };
        Self { vocabulary: (0..words).map(word).collect(), random, lines_written: 0 }
    }

    fn word(&mut self) -> String {
        self.vocabulary[(self.vocabulary.len() as f64).powf(self.random.f64()) as usize - 1].clone()
    }

    /// A line, with a number by which the test knows it.
    fn line(&mut self, may_be_stock: bool) -> (usize, String) {
        let speaker = self.random.choice(["Ann", "Bo", "Cy"]).unwrap();
        let text = match self.random.usize(..40) {
            stock @ 0..3 if may_be_stock => ["Yes.", "No.", "What?"][stock].to_owned(),
            _ => Vec::from_iter((0..self.random.usize(5..16)).map(|_| self.word())).join(" "),
        };
        self.lines_written += 1;
        (self.lines_written, format!("{speaker}: {text}"))
    }

    /// Replaces, adds or drops up to a third of the words.
    fn reword(&mut self, line: &str) -> String {
        let mut words: Vec<String> = line.split(' ').map(String::from).collect();
        for _ in 0..self.random.usize(1..=(words.len() / 3).max(1)) {
            let place = self.random.usize(1..words.len());
            match self.random.u8(..3) {
                0 if words.len() > 5 => drop(words.remove(place)),
                1 if words.len() > 2 => words[place] = self.word(),
                _ => words.insert(place + 1, self.word()),
            }
        }
        words.join(" ")
    }

    fn rewrite(&mut self, documents: &mut [Vec<(usize, String)>], adds_stock: bool) {
        let mut arriving = Vec::new();
        for document in documents.iter_mut() {
            for (number, line) in std::mem::take(document) {
                let line = if self.random.usize(..10) == 0 { self.reword(&line) } else { line };
                match self.random.usize(..100) {
                    0..4 => arriving.push(self.line(adds_stock)),
                    4..7 => arriving.push((number, line)),
                    _ => document.push((number, line)),
                }
            }
        }
        for line in arriving {
            let document = &mut documents[self.random.usize(..documents.len())];
            document.insert(self.random.usize(..=document.len()), line);
        }
    }
}

#[derive(Debug, Default)]
struct Tally {
    survivors: usize,
    kept: usize,
    /// Took the ID of an identical line in the same spot: nobody could tell which "Yes." was cut.
    twins: usize,
    /// Took the ID of an identical line that stood elsewhere.
    strays: usize,
}

/// Fails if a line ever gets the ID of one with another speaker or other words.
fn weeks_of_rewrites(seeds: u64, adds_stock: bool) -> Tally {
    let mut tally = Tally::default();
    for seed in 0..seeds {
        let mut writer = Writer::new(seed, [3000, 20_000][seed as usize % 2]);
        let mut documents: Vec<Vec<_>> =
            (0..3).map(|_| (0..250).map(|_| writer.line(true)).collect()).collect();
        let (mut files, mut ids, mut owners) = (Vec::new(), HashMap::new(), HashMap::new());
        for _ in 0..4 {
            let texts: Vec<Vec<String>> =
                documents.iter().map(|lines| lines.iter().map(|l| l.1.clone()).collect()).collect();
            let given = run(&texts, &mut files);
            let written = files.clone();
            assert_eq!(
                (&run(&texts, &mut files), &files),
                (&given, &written),
                "a second run changes nothing"
            );
            let lines = documents.concat();
            for (place, ((number, text), id)) in lines.iter().zip(given.concat()).enumerate() {
                let around = lines[place.saturating_sub(1)..lines.len().min(place + 2)].iter();
                let around: Vec<usize> = around.map(|line| line.0).collect();
                let last = owners.insert(id.clone(), (*number, text.clone(), around.clone()));
                if let Some((_, words, spot)) = last.filter(|last| last.0 != *number) {
                    assert!(words == *text, "seed {seed}: `{text}` got the ID of `{words}`");
                    let is_twin = around.iter().any(|line| spot.contains(line));
                    *if is_twin { &mut tally.twins } else { &mut tally.strays } += 1;
                }
                if let Some(earlier) = ids.insert(*number, id.clone()) {
                    tally.survivors += 1;
                    tally.kept += usize::from(earlier == id);
                }
            }
            writer.rewrite(&mut documents, adds_stock);
        }
    }
    println!("{tally:?}");
    tally
}

#[test]
fn through_weeks_of_rewrites_99_in_100_lines_keep_their_id_and_none_but_a_twin_gets_anothers() {
    let Tally { survivors, kept, twins, strays } = weeks_of_rewrites(12, false);
    assert!(kept * 100 >= survivors * 99);
    assert!(twins * 2000 < survivors);
    assert_eq!(strays, 0);
}

/// One "Yes." that is cut while another is added looks just like one that has moved.
#[test]
fn through_weeks_in_which_stock_lines_come_and_go_only_identical_lines_are_mixed_up() {
    let Tally { survivors, kept, twins, strays } = weeks_of_rewrites(120, true);
    assert!(kept * 100 >= survivors * 99);
    assert!((twins + strays) * 2000 < survivors);
}
