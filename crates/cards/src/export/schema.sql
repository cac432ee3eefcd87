-- A deck for an app. All text is plain. It needs SQLite 3.8.2, and no extension.
PRAGMA application_id = 0x43754361;
PRAGMA user_version = 1;

CREATE TABLE about (
    key TEXT PRIMARY KEY, -- version, name, language, dictionary_date, credits
    value TEXT
) WITHOUT ROWID;

CREATE TABLE words (
    id INTEGER PRIMARY KEY, -- JMdict's ent_seq
    position INTEGER NOT NULL, -- in the order of study, which words, kanji and grammar share
    word TEXT NOT NULL,
    reading TEXT NOT NULL,
    other_readings TEXT NOT NULL, -- parted by 、
    furigana TEXT NOT NULL, -- as Anki writes it: 食[た]べ 物[もの]
    meaning TEXT NOT NULL, -- as on the card
    level TEXT, -- N5 to N1
    is_common INTEGER NOT NULL,
    pitch TEXT NOT NULL, -- the morae after which it may fall, parted by spaces; 0 is no fall
    hint TEXT NOT NULL,
    sentence TEXT,
    sentence_start INTEGER, -- of the word in it, in code points from 0
    sentence_length INTEGER,
    translation TEXT,
    sentence_source TEXT -- its number at Tatoeba
);

-- Every sense that fits the word, those on the card first.
CREATE TABLE senses (
    word_id INTEGER NOT NULL REFERENCES words,
    number INTEGER NOT NULL, -- from 1
    part_of_speech TEXT NOT NULL,
    glosses TEXT NOT NULL, -- parted by "; "
    remarks TEXT NOT NULL,
    tags TEXT NOT NULL, -- JMdict's names, parted by spaces
    PRIMARY KEY (word_id, number)
) WITHOUT ROWID;

-- For look-up: every spelling, also those that are never shown.
CREATE TABLE spellings (
    spelling TEXT NOT NULL,
    word_id INTEGER NOT NULL REFERENCES words,
    PRIMARY KEY (spelling, word_id)
) WITHOUT ROWID;

-- For look-up: every reading, in hiragana.
CREATE TABLE readings (
    reading TEXT NOT NULL,
    word_id INTEGER NOT NULL REFERENCES words,
    PRIMARY KEY (reading, word_id)
) WITHOUT ROWID;

-- For look-up: each word of each gloss, in lower case.
CREATE TABLE keywords (
    keyword TEXT NOT NULL,
    word_id INTEGER NOT NULL REFERENCES words,
    sense INTEGER NOT NULL, -- the number of the first that has it
    PRIMARY KEY (keyword, word_id)
) WITHOUT ROWID;

CREATE TABLE kanji (
    kanji TEXT PRIMARY KEY,
    position INTEGER NOT NULL,
    meaning TEXT NOT NULL,
    on_readings TEXT NOT NULL,
    kun_readings TEXT NOT NULL,
    strokes INTEGER,
    grade INTEGER -- KANJIDIC2's: 1 to 6 are school years, and 8 the other jōyō kanji
) WITHOUT ROWID;

-- The words on a kanji's card.
CREATE TABLE kanji_words (
    kanji TEXT NOT NULL REFERENCES kanji,
    word_id INTEGER NOT NULL REFERENCES words,
    PRIMARY KEY (kanji, word_id)
) WITHOUT ROWID;

CREATE TABLE grammar (
    id TEXT PRIMARY KEY,
    position INTEGER NOT NULL,
    pattern TEXT NOT NULL,
    formation TEXT NOT NULL,
    meaning TEXT NOT NULL,
    level TEXT
) WITHOUT ROWID;

CREATE TABLE grammar_examples (
    grammar_id TEXT NOT NULL REFERENCES grammar,
    number INTEGER NOT NULL,
    sentence TEXT NOT NULL,
    sentence_start INTEGER NOT NULL, -- of the pattern; the length is 0 if it was not found
    sentence_length INTEGER NOT NULL,
    translation TEXT NOT NULL,
    PRIMARY KEY (grammar_id, number)
) WITHOUT ROWID;
