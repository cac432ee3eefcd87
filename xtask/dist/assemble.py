"""Packs a built `tool` as an archive and as a wheel: assemble.py PROGRAM WHEEL_PLATFORM FOLDER.

It needs only Python and Cargo, so it runs on every system that a release is made for.
"""

import base64
import hashlib
import json
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
NOTICES = "THIRD-PARTY-LICENSES.txt"
LICENCES = ["LICENSE-MIT", "LICENSE-APACHE", NOTICES]
COMPLETIONS = {"bash": "tool", "zsh": "_tool", "fish": "tool.fish", "powershell": "tool.ps1"}
DATA_NOTICES = [
    "crates/pronounce/data/LICENSE-CMUDICT",
    "crates/pronounce/data/LICENSE-READINGS",
    "crates/speech/data/LICENSE-SPEECH",
    "crates/chart/data/LICENSE-GLYPHS",
    "crates/cards/data/LICENSE-JLPT.md",
    "crates/japanese/data/LICENSE-UNIDIC",
    "crates/story/data/LICENSE-CLDR",
]
GLIBC = """The GNU C Library is linked in. It is under the LGPL 2.1 or later, and its source is at
https://www.gnu.org/software/libc/. To use another version of it, build cuebake from its source."""

Package = dict[str, Any]


def output(*words: str | Path) -> str:
    return subprocess.check_output(words, cwd=ROOT, encoding="utf-8")


def packages_used(host: str) -> list[Package]:
    """Ours first."""
    metadata = json.loads(output("cargo", "metadata", "--locked", "--format-version=1"))
    line = "cargo tree --locked --edges=normal --prefix=none --format={p} --target"
    used = {tuple(row.split()[:2]) for row in output(*line.split(), host).splitlines()}
    packages = [it for it in metadata["packages"] if (it["name"], f"v{it['version']}") in used]
    return sorted(packages, key=lambda it: (it["name"] != "cuebake", it["name"]))


def notices(packages: list[Package], host: str) -> str:
    holders: dict[str, list[str]] = {}
    for package in (it for it in packages if it["source"]):
        folder = Path(package["manifest_path"]).parent
        names = ("licen", "copying", "notice", "unlicense")
        files = [it for it in sorted(folder.rglob("*")) if it.name.lower().startswith(names)]
        texts = [it.read_text("utf-8", "replace").strip() for it in files if it.is_file()]
        title = f"{package['name']} {package['version']} ({package['license']})"
        for text in texts or ["The crate holds no licence text of its own."]:
            holders.setdefault(text, []).append(f"{title}, {package['repository']}")
    for name in DATA_NOTICES:
        holders[(ROOT / name).read_text("utf-8")] = [name]
    credits = (ROOT / "docs/model.md").read_text("utf-8").split("## Data and credits")[1]
    holders[credits.split("\n## ")[0].strip()] = ["The speech model"]
    if host.endswith("linux-gnu"):
        holders[f"{GLIBC}\n\n{Path('/usr/share/common-licenses/LGPL-2.1').read_text()}"] = ["glibc"]
    rule = "=" * 80
    return "".join("\n".join([rule, *titles, "", text, "\n"]) for text, titles in holders.items())


def lay_out(program: Path, folder: Path, third_party: str) -> None:
    for name in ["bin", "completions"]:
        (folder / name).mkdir(parents=True)
    shutil.copy(program, folder / "bin")
    output(program, "man-pages", folder / "share/man/man1")
    for shell, name in COMPLETIONS.items():
        (folder / "completions" / name).write_text(output(program, "completions", shell), "utf-8")
    shutil.copytree(ROOT / "docs", folder / "docs")
    for name in ["README.md", *LICENCES[:2]]:
        shutil.copy(ROOT / name, folder)
    (folder / NOTICES).write_text(third_party, "utf-8")


def write_wheel(ours: Package, program: Path, laid_out: Path, platform: str, folder: Path) -> None:
    """A wheel's scripts land on the PATH as they are, so no Python starts with the program."""
    name = f"cuebake-{ours['version']}"
    about = {"Name": "cuebake", "Version": ours["version"], "Summary": ours["description"]}
    about = {"Metadata-Version": "2.1", **about, "License": ours["license"]}
    tags = "".join(f"Tag: py3-none-{tag}\n" for tag in platform.split("."))
    files = {
        f"{name}.data/scripts/{program.name}": program.read_bytes(),
        **{f"{name}.dist-info/{it}": (laid_out / it).read_bytes() for it in LICENCES},
        f"{name}.dist-info/METADATA": "".join(f"{k}: {v}\n" for k, v in about.items()).encode(),
        f"{name}.dist-info/WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: false\n{tags}".encode(),
    }
    rows = [f"{path},sha256={digest(data)},{len(data)}\n" for path, data in files.items()]
    files[f"{name}.dist-info/RECORD"] = "".join([*rows, f"{name}.dist-info/RECORD,,\n"]).encode()
    with zipfile.ZipFile(folder / f"{name}-py3-none-{platform}.whl", "w") as wheel:
        for path, data in files.items():
            entry = zipfile.ZipInfo(path)
            entry.external_attr = (0o100755 if "/scripts/" in path else 0o100644) << 16
            wheel.writestr(entry, data, zipfile.ZIP_DEFLATED)


def digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()


def main(program: Path, platform: str, folder: Path) -> None:
    host = output("rustc", "--print=host-tuple").strip()
    packages = packages_used(host)
    name = f"cuebake-{packages[0]['version']}-{host}"
    kind = "zip" if "windows" in host else "gztar"
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        lay_out(program, Path(scratch, name), notices(packages, host))
        shutil.make_archive(str(folder / name), kind, scratch, name)
        write_wheel(packages[0], program, Path(scratch, name), platform, folder)


main(Path(sys.argv[1]).resolve(), sys.argv[2], Path(sys.argv[3]).resolve())
