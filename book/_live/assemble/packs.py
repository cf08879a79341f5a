"""The files that a page downloads. Each is named by its hash, so it can be cached."""

import gzip
import hashlib
import io
import json
import re
import subprocess
import tempfile
import zipfile
from pathlib import Path
from typing import Any

from assemble.fetch import NODE, PYTHON
from assemble.places import LIVE, PYODIDE, ROOT, files_in

Files = dict[str, bytes]  # by path

SITE_PACKAGES = f"/lib/python{PYTHON}/site-packages"
ON_DEMAND = "chess", "networkx"  # fetched when first imported
DATA_ON_DEMAND = "learning", "network"  # and so is the data of these parts of ours
UNWANTED = re.compile(
    r"\.(pyi|pxd|h|a|c|ini|pc)$|-linux-gnu\.so$|\.data/|\.dist-info/(?!METADATA|licenses)"
    r"|/(tests|f2py|nbextension|_examples|_pyinstaller)/|_tests\.|^IPython/(?!lib/pretty)"
)


def book_files() -> list[Path]:
    """What the chapters open or import, from beside them."""
    book = ROOT / "book"
    folders = [p for p in book.iterdir() if (p / "__init__.py").exists()]
    beside = [file for f in [book / "results", *folders] for file in files_in(f)]
    return [book / "problems.toml", *sorted(beside)]


def _read(folder: Path, files: list[Path], place: str) -> Files:
    return {
        f"{place}/{f.relative_to(folder).as_posix()}": f.read_bytes() for f in files
    }


def _unzip(archive: Path) -> Files:
    with zipfile.ZipFile(archive) as opened:
        names = [name for name in opened.namelist() if not name.endswith("/")]
        return {name: opened.read(name) for name in names}


def _zip(files: Files, method: int) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, contents in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), contents, method)
    return data.getvalue()


def _join(files: Files) -> bytes:
    """A line that lists the files, and then their bytes: see web/packs.js."""
    names = sorted(files)
    index = json.dumps([(name, len(files[name])) for name in names])
    return b"".join([index.encode(), b"\n", *(files[name] for name in names)])


def _bytecode(files: Files) -> Files:
    """For each module that a page usually imports, its code as Pyodide compiles it.
    That halves the time that Python takes to start."""
    with tempfile.TemporaryDirectory() as name:
        given, made = Path(name, "files"), Path(name, "bytecode.zip")
        given.write_bytes(_join(files))
        script = LIVE / "assemble" / "bytecode.mjs"
        subprocess.run([*NODE, str(script), str(given), str(made)], check=True)
        return {f"/{path}": code for path, code in _unzip(made).items()}


def _compiled(files: Files, bytecode: Files, prefix: str = "") -> Files:
    """These files, with bytecode in place of the source wherever we have it."""
    compiled = {}
    for name, contents in files.items():
        if code := bytecode.get(prefix + name):
            compiled[f"{name}c"] = code
        else:
            compiled[name] = contents
    return compiled


def _save(folder: Path, name: str, data: bytes) -> str:
    stem, ending = name.split(".")
    file = f"{stem}-{hashlib.sha256(data).hexdigest()[:12]}.{ending}"
    (folder / file).write_bytes(data)
    return file


def write_packs(folder: Path, wheels: Path, kernels: Path) -> dict[str, Any]:
    """Fill the folder, and return what the worker's script must know of it."""
    theirs: Files = {}
    libraries = {}
    for wheel in sorted(wheels.glob("*.whl")):
        files = {k: v for k, v in _unzip(wheel).items() if not UNWANTED.search(k)}
        if (name := wheel.name.split("-")[0]) in ON_DEMAND:
            archive = _zip(files, zipfile.ZIP_DEFLATED)
            libraries[name] = _save(folder, f"{name}.zip", archive)
        else:
            theirs |= {f"{SITE_PACKAGES}/{k}": v for k, v in files.items()}

    ours = _read(ROOT, files_in(ROOT / "golearn"), SITE_PACKAGES)
    ours |= _read(LIVE / "python", files_in(LIVE / "python"), SITE_PACKAGES)
    ours |= _read(kernels, files_in(kernels), f"{SITE_PACKAGES}/page")
    ours |= _read(ROOT / "book", book_files(), "/book")
    bytecode = _bytecode(theirs | ours)
    for name in bytecode.keys() & ours.keys():  # chapters show our source, so it stays
        place, _, file = name.removesuffix(".py").rpartition("/")
        tag = f"cpython-{PYTHON.replace('.', '')}"
        ours[f"{place}/__pycache__/{file}.{tag}.pyc"] = bytecode[name]
    for part in DATA_ON_DEMAND:
        place = f"{SITE_PACKAGES}/golearn/{part}/data/"
        files = {k[1:]: ours.pop(k) for k in list(ours) if k.startswith(place)}
        archive = _zip(files, zipfile.ZIP_STORED)  # they are compressed already
        libraries[f"golearn.{part}"] = _save(folder, f"{part}.zip", archive)
    prefix = f"/lib/python{PYTHON.replace('.', '')}.zip/"
    stdlib = _compiled(_unzip(PYODIDE / "python_stdlib.zip"), bytecode, prefix)

    contents = {
        "loader": (PYODIDE / "pyodide.mjs").read_bytes(),
        "module": (PYODIDE / "pyodide.asm.mjs").read_bytes(),
        "wasm": (PYODIDE / "pyodide.asm.wasm").read_bytes(),
        "stdlib": _zip(stdlib, zipfile.ZIP_STORED),
        "wheels": _join(_compiled(theirs, bytecode)),
        "book": _join(ours),
    }
    packs = {}
    for name, data in contents.items():
        # We gzip them ourselves, since a plain file server would not.
        packed = gzip.compress(data, mtime=0)
        packs[name] = {
            "file": _save(folder, f"{name}.bin", packed),
            "size": len(packed),
        }
    about = json.loads((PYODIDE / "pyodide-lock.json").read_text("utf-8"))["info"]
    lock = {"info": about, "packages": {}}
    return {"PACKS": packs, "LIBRARIES": libraries, "LOCK": lock}
