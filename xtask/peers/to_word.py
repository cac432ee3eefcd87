"""Retypes a plain Markdown script in Word's own heading and list styles, with python-docx.

`to_word.py SCRIPT.md OUT.docx`. Each line becomes a paragraph. Two spaces are one level of a list.
"""

import sys
from pathlib import Path

from docx import Document


def at_level(style: str, level: int) -> str:
    return style if level == 1 else f"{style} {level}"


def paragraph(line: str) -> tuple[str, str]:
    """The line's text, and the name of its style."""
    text = line.lstrip(" ")
    depth = (len(line) - len(text)) // 2
    if text.startswith("# "):
        return text.removeprefix("# "), "Heading 1"
    if text.startswith("- "):
        return text.removeprefix("- "), at_level("List Bullet", depth + 1)
    return text, at_level("List Continue", depth) if depth else "Normal"


def main(script: str, out: str) -> None:
    document = Document()
    for line in Path(script).read_text(encoding="utf-8").splitlines():
        if line:
            document.add_paragraph(*paragraph(line))
    document.save(out)


if __name__ == "__main__":
    main(*sys.argv[1:])
