use super::{DICTIONARY, library};

#[track_caller]
fn refuses(dictionary: impl AsRef<[u8]>, stderr: &str) {
    let studio = library();
    studio.write("JMdict", dictionary);
    studio.run("cards JMdict -q").says(1, stderr);
    assert!(!studio.path("deck.apkg").exists());
}

#[test]
fn no_input_says_where_the_dictionary_is() {
    library().run("cards --jlpt N5").says(2, "
error: name JMdict or a table; download the dictionary from http://ftp.edrdg.org/pub/Nihongo/JMdict_e.gz, and pass it as it is

Usage: tool <COMMAND> <INPUT>... [OPTIONS]
       tool <INPUT>...

For more information, try '--help'.");
}

#[test]
fn a_cut_download() {
    refuses(DICTIONARY.split_inclusive("<gloss>sch").next().unwrap(), "
error: the file ends too soon: the download was cut short
  --> JMdict:36:33
   |
36 |  <sense><pos>&n;</pos><gloss>sch
   |                                 ^
   |
   = help: download the dictionary from http://ftp.edrdg.org/pub/Nihongo/JMdict_e.gz, and pass it as it is");
}

#[test]
fn a_web_page() {
    refuses("<!DOCTYPE html>\n<title>404</title>", "
error: this is a web page, not JMdict: the download has failed
 --> JMdict:1:1
  |
1 | <!DOCTYPE html>
  | ^^^^^^^^^
  |
  = help: download the dictionary from http://ftp.edrdg.org/pub/Nihongo/JMdict_e.gz, and pass it as it is");
}

#[test]
fn another_format() {
    refuses(super::KANJIDIC, "
error: this is not JMdict: its root is <kanjidic2>, not <JMdict>
 --> JMdict:1:1
  |
1 | <kanjidic2>
  | ^^^^^^^^^^
  |
  = help: download the dictionary from http://ftp.edrdg.org/pub/Nihongo/JMdict_e.gz, and pass it as it is");
}

#[test]
fn entities_that_expand_without_end() {
    refuses(
        "<!DOCTYPE JMdict [\n<!ENTITY a \"ha\">\n<!ENTITY b \"&a;&b;\">\n]><JMdict>&b;</JMdict>",
        r#"
error: the entity `b` is made of other entities, and could expand without end
 --> JMdict:3:1
  |
3 | <!ENTITY b "&a;&b;">
  | ^^^^^^^^
  |
  = help: download the dictionary from http://ftp.edrdg.org/pub/Nihongo/JMdict_e.gz, and pass it as it is"#,
    );
}

#[test]
fn a_language_that_the_dictionary_lacks() {
    library().run("cards JMdict --lang fre -q").says(
        1,
        "
error: this dictionary has no meanings in fre, only in eng
--> JMdict
 = help: the one with all languages is http://ftp.edrdg.org/pub/Nihongo/JMdict.gz",
    );
}

#[test]
fn a_misspelt_tag() {
    library().run("cards JMdict --exclude-tag vugl -q").says(
        1,
        r#"
error: this dictionary has no tag `vugl`
--> JMdict
 = help: did you mean `vulg`, which is "vulgar expression or word"?"#,
    );
}

#[test]
fn a_name_cannot_leave_the_output_folder() {
    library().run("cards JMdict --name ../deck").says(2, r#"
error: invalid value '../deck' for '--name <NAME>': it becomes a file's name, so keep it short and leave out / \ : * ? " < > |; -o sets the folder

For more information, try '--help'."#);
}
