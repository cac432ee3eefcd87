//! The languages that games ship in. A list of all would take `key` and `src` for languages.

/// A code, its English name, then other names that head columns.
const LANGUAGES: &str = "af Afrikaans,am Amharic,ar Arabic/العربية,az Azerbaijani,be Belarusian,\
    bg Bulgarian/Български,bn Bangla/Bengali,br Breton,bs Bosnian,ca Catalan/Català,ceb Cebuano,\
    cs Czech/Čeština,cy Welsh/Cymraeg,da Danish/Dansk,de German/Deutsch,el Greek/Ελληνικά,\
    en English,eo Esperanto,es Spanish/Español,et Estonian,eu Basque,fa Persian/Farsi,\
    fi Finnish/Suomi,fil Filipino,fo Faroese,fr French/Français,ga Irish,gd Gaelic,gl Galician,\
    gu Gujarati,ha Hausa,haw Hawaiian,he Hebrew/עברית,hi Hindi/हिन्दी,hr Croatian/Hrvatski,\
    hu Hungarian/Magyar,hy Armenian,id Indonesian,ig Igbo,is Icelandic,it Italian/Italiano,\
    ja Japanese/日本語,jv Javanese,ka Georgian,kk Kazakh,km Khmer,kn Kannada,ko Korean/한국어,\
    ku Kurdish,ky Kyrgyz,la Latin,lb Luxembourgish,lo Lao,lt Lithuanian,lv Latvian,mi Maori,\
    mk Macedonian,ml Malayalam,mn Mongolian,mr Marathi,ms Malay,mt Maltese,my Burmese,\
    nb Norwegian Bokmål/Bokmål,ne Nepali,nl Dutch/Nederlands,nn Norwegian Nynorsk/Nynorsk,\
    no Norwegian/Norsk,oc Occitan,pa Punjabi,pl Polish/Polski,ps Pashto,pt Portuguese/Português,\
    ro Romanian/Română,ru Russian/Русский,si Sinhala,sk Slovak,sl Slovenian,so Somali,sq Albanian,\
    sr Serbian,sv Swedish/Svenska,sw Swahili,ta Tamil,te Telugu,tg Tajik,th Thai/ไทย,tk Turkmen,\
    tl Tagalog,tr Turkish/Türkçe,tt Tatar,uk Ukrainian/Українська,ur Urdu,uz Uzbek,\
    vi Vietnamese/Tiếng Việt,xh Xhosa,yi Yiddish,yo Yoruba,yue Cantonese,zh Chinese/中文,zu Zulu,\
    zh-Hans 简体中文,zh-Hant 繁體中文";

/// Scripts and regions, likewise.
const VARIETIES: &str = "Hans Simplified,Hant Traditional,Latn Latin,Cyrl Cyrillic,Arab Arabic,\
    419 Latin America/Latin American/LatAm,AE United Arab Emirates,AR Argentina,AT Austria,\
    AU Australia,BE Belgium,BG Bulgaria,BR Brazil/Brazilian/Brasil,CA Canada/Canadian,\
    CH Switzerland/Swiss,CL Chile,CN China,CO Colombia,CZ Czech Republic,DE Germany,DK Denmark,\
    EG Egypt,ES Spain/España,FI Finland,FR France,GB United Kingdom/UK/British,GR Greece,\
    HK Hong Kong,HR Croatia,HU Hungary,ID Indonesia,IE Ireland,IL Israel,IN India,IR Iran,\
    IT Italy,JP Japan,KR South Korea/Korea,MX Mexico/Mexican,MY Malaysia,NL Netherlands,\
    NO Norway,NZ New Zealand,PH Philippines,PL Poland,PT Portugal,RO Romania,RS Serbia,RU Russia,\
    SA Saudi Arabia,SE Sweden,SG Singapore,SK Slovakia,TH Thailand,TR Turkey,TW Taiwan,\
    UA Ukraine,US United States/American,VN Vietnam,ZA South Africa";

#[derive(Clone, Copy)]
pub struct Names(&'static str);

pub const LANGUAGE: Names = Names(LANGUAGES);
pub const VARIETY: Names = Names(VARIETIES);

impl Names {
    fn entries(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.0.split(',').filter_map(|entry| entry.split_once(' '))
    }

    pub fn all(self) -> impl Iterator<Item = &'static str> {
        self.entries().flat_map(|entry| entry.1.split('/'))
    }

    pub fn name(self, code: &str) -> Option<&'static str> {
        self.entries().find(|entry| entry.0 == code)?.1.split('/').next()
    }

    pub fn code(self, name: &str) -> Option<&'static str> {
        let name = name.trim().to_lowercase();
        let is_named = |names: &str| names.split('/').any(|known| known.to_lowercase() == name);
        self.entries().find(|entry| is_named(entry.1)).map(|entry| entry.0)
    }
}
