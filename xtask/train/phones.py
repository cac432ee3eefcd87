"""The sounds that the network tells apart."""

# The order is the order of the network's outputs, and of `Phoneme` in crates/pronounce.
ENGLISH = """SIL AA AE AH AO AW AY B CH D DH EH ER EY F G HH IH IY JH K L M N NG OW OY P R S SH T TH
UH UW V W Y Z ZH""".split()  # noqa: SIM905 - a list would take forty lines
# What English lacks, each with the English phone that is nearest to it.
FOREIGN = {
    "A": "AA", "E": "EY", "O": "OW", "UE": "UW", "OE": "UH", "IX": "IH", "UX": "UW", "AN": "AA",
    "EN": "AE", "ON": "OW", "X": "HH", "RR": "R", "RU": "HH", "SJ": "SH", "ZJ": "ZH",
}  # fmt: skip
PHONES = [*ENGLISH, *FOREIGN]
NUMBERS = {phone: number for number, phone in enumerate(PHONES)}
SILENCE = 0
STATES = 3  # the start, middle and end of a phone
SCORES = len(PHONES) * STATES
UNKNOWN = -100  # PyTorch leaves this label out of a loss
VOWELS = [NUMBERS[phone] for phone in PHONES if phone[0] in "AEIOU"]
