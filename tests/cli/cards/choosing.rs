//! Which words a deck has, and in what order.

use super::library;

#[test]
fn the_default_is_the_common_words_and_all_leaves_out_only_the_date_stamp() {
    let studio = library();
    assert_eq!(["", "--all"].map(|flags| studio.vocabulary(flags).len()), [21, 24]);
}

#[test]
fn a_level_is_that_level_alone_and_everyday_words_come_early() {
    let studio = library();
    let rows = studio.vocabulary("--jlpt n5");
    assert!(rows.len() > 10 && rows.iter().all(|row| row["level"] == "N5"));
    assert_eq!(rows[0]["word"], "する");
    assert_eq!(studio.words("--jlpt N4"), "日");
}

#[test]
fn a_file_of_levels_replaces_the_built_in_one() {
    let studio = library();
    studio.write("levels.csv", "Level,Word,ent_seq\nN4,犬,\n5,,3000030\n");
    assert_eq!(studio.words("--jlpt N4,N5 --levels levels.csv"), "タグ 犬");
}

#[test]
fn a_tag_chooses_words_and_an_excluded_tag_drops_only_senses() {
    let studio = library();
    assert_eq!(studio.words("--tag v5m,v1 --order given"), "飲む 食べる");
    let rows = studio.vocabulary("--all --exclude-tag vulg");
    assert_eq!((rows.len(), super::cell(&rows, "犬", "meaning")), (23, "dog"));
}

#[test]
fn a_list_gives_the_same_words_however_it_is_saved() {
    let studio = library();
    for list in [
        "犬\n食べる\n箸\n",
        "\u{feff}1. 犬 - dog\r\n\r\n2. 食べなかった\r\n3. 箸（はし）\r\n犬\r\n",
        "Week one\n\nMEANING;Word;Reading\ndog;犬;いぬ\n;;\neat;食べます;\nsticks;箸;はし\n",
        "犬、食べて、箸",
        "1258330\n1358280\n1476410",
    ] {
        studio.write("list.txt", list);
        assert_eq!(studio.words("--words list.txt --order given"), "犬 食べる 箸", "{list}");
    }
}

#[test]
fn a_translation_settles_which_word_is_meant() {
    let studio = library();
    studio.write("list.txt", "はし Chopsticks\n");
    assert_eq!(studio.words("--words list.txt --deny-warnings"), "箸");
}

#[test]
fn unknown_and_ambiguous_words_are_reported() {
    let studio = library();
    studio.write("list.txt", "犬\n猫\nはし\n");
    studio.run("cards JMdict --words list.txt -q").says(
        0,
        r#"
warning: "猫" is not in the dictionary
 --> list.txt:2:1
  |
2 | 猫
  | ^^
  |
  = help: check its spelling; it is left out
warning: "はし" is ambiguous, and is taken for 1237410 (橋, はし: bridge)
 --> list.txt:3:1
  |
3 | はし
  | ^^^^
  |
  = help: add its meaning, or write the number in its place, for 1476410 (箸, はし: chopsticks)"#,
    );
}

#[test]
fn a_text_gives_its_words_in_order_of_use_less_the_known_ones() {
    let studio = library();
    studio.write("script.md", "Mira: 犬は水を飲んだ。\nGuard: 日曜日です。水です。");
    studio.write("known.txt", "は\nを\nです");
    assert_eq!(studio.words("--from-text script.md --known known.txt"), "犬 水 飲む 日曜日");
    assert!(
        studio
            .words("--from-text script.md --known known.txt --order frequency")
            .starts_with("水 ")
    );
}
