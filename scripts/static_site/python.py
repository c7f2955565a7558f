"""The site's `python/` folder: Pyodide, and archives of the packages that its two workers need.

All Python is shipped as bytecode, so that a phone compiles none, and without the parts that Comet never imports.
"""

import gzip
import io
import json
import shutil
import zipfile
from collections.abc import Iterable
from fnmatch import fnmatch
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.static_site.tools import PACKAGE, ROOT, cached, run_node, run_python

PYODIDE = ROOT / "node_modules" / "pyodide"

_HERE = Path(__file__).parent
_LOCK = ROOT / "requirements" / "browser.txt"
_LOADED_LATER = ("numpy", "chardet")
"""The first page needs neither, so each is an archive of its own. `pydantic.bin` holds every other library."""
_WORKERS = {
    "application": {"archives": ["pydantic.bin", "comet.bin"], "main": "comet_cards.offline.host"},
    "jobs": {"archives": ["pydantic.bin", "comet.bin", "numpy.bin", "engine.bin"], "main": "comet_cards.offline.jobs"},
}
_UNUSED_STDLIB = """
    _markupbase.py _pydatetime.py _pydecimal.py _pyio.py _pyrepl/* argparse.py bdb.py cProfile.py cmd.py compileall.py
    concurrent/futures/process.py concurrent/interpreters/* configparser.py ctypes/macholib/* dbm/* doctest.py
    email/[!_]* email/_[!_]* encodings/cp0[!3]* encodings/cp[5-8]* encodings/iso* encodings/mac_[!r]* filecmp.py
    fileinput.py ftplib.py html/* http/* imaplib.py logging/config.py logging/handlers.py mailbox.py mimetypes.py
    modulefinder.py multiprocessing/* netrc.py optparse.py pdb.py pickletools.py plistlib.py poplib.py profile.py
    pstats.py pyclbr.py pydoc.py shelve.py smtplib.py socketserver.py symtable.py tabnanny.py tarfile.py timeit.py
    tomllib/* trace.py unittest/* urllib/request.py wave.py wsgiref/* xml/* xmlrpc/* zipapp.py
""".split()  # noqa: SIM905
_UNUSED_IN_WHEELS = """
    cachetools/_[!_]* cachetools/func.py *.dist-info/*
    */tests/* *_tests.cpython* numpy/_pyinstaller/* numpy/conftest.py numpy/f2py/* numpy/fft/*
    numpy/lib/recfunctions.py numpy/linalg/*.so numpy/ma/* numpy/polynomial/* numpy/random/* numpy/testing/*
    pydantic/color.py pydantic/experimental/* pydantic/mypy.py pydantic/networks.py pydantic/v1/*
""".split()  # noqa: SIM905
_UNUSED_IN_COMET = ".* */.* *__pycache__* adapters/* arena/* cli/* pages/* server/* terminal/*".split()  # noqa: SIM905


def write_python(folder: Path) -> None:
    shutil.copytree(libraries(), folder)
    # Not every host knows that .mjs is JavaScript.
    for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"):
        shutil.copyfile(PYODIDE / name, folder / name.replace(".mjs", ".js"))
    sources = [path for path in sorted(PACKAGE.rglob("*")) if path.is_file() and _is_wanted(path)]
    comet = cached("comet", [Path(__file__), _LOCK, *sources], lambda to: _pack_comet(sources, to))
    shutil.copytree(comet, folder, dirs_exist_ok=True)
    _pack(_kernels(), folder / "engine.bin")
    lock = {"info": _pyodide_info(), "packages": {}}
    sizes = {path.name: path.stat().st_size for path in sorted(folder.iterdir())}
    (folder / "index.json").write_text(json.dumps({"lock": lock, "sizes": sizes, "workers": _WORKERS}))


def _wheels() -> Path:
    """A folder of the wheels in `requirements/browser.txt`, for Pyodide."""

    def download(folder: Path) -> None:
        info = _pyodide_info()
        platform = ("--platform", f"pyemscripten_{info['abi_version']}_wasm32", "--python-version", info["python"])
        run_python("pip", "download", "--no-deps", "--only-binary=:all:", *platform, "-r", _LOCK, "--dest", folder)

    return cached("wheels", [_LOCK, PYODIDE / "package.json"], download)


def libraries() -> Path:
    """A folder of `stdlib.bin`, `pydantic.bin` and `numpy.bin`."""
    return cached("libraries", [Path(__file__), _LOCK, PYODIDE / "package.json"], _pack_libraries)


def _pack_libraries(folder: Path) -> None:
    licences = [(_HERE / "licences.txt").read_text(encoding="utf-8")]
    with TemporaryDirectory() as temporary:
        trees = Path(temporary)
        with zipfile.ZipFile(PYODIDE / "python_stdlib.zip") as stdlib:
            stdlib.extractall(trees / "stdlib", _without(_UNUSED_STDLIB, stdlib.namelist()))
        for path in sorted(_wheels().iterdir()):
            with zipfile.ZipFile(path) as wheel:
                names = wheel.namelist()
                code = [name for name in _without(_UNUSED_IN_WHEELS, names) if name.endswith((".py", ".so", ".bin"))]
                package = path.name.partition("-")[0]
                wheel.extractall(trees / (package if package in _LOADED_LATER else "pydantic"), code)
                notices = (name for name in names if fnmatch(name, "*.dist-info/[Ll][Ii][Cc]*[!/]"))
                licences += (f"{name}\n\n{wheel.read(name).decode()}" for name in notices)
        (trees / "numpy/numpy/linalg/_umath_linalg.py").touch()  # NumPy imports this, and Comet never calls it.
        run_node(_HERE / "compile.mjs", "2", trees)
        for name in ("stdlib", "pydantic", *_LOADED_LATER):
            _pack(trees / name, folder / f"{name}.bin")
    (folder / "licences.txt").write_text("\n\n".join(licences), encoding="utf-8")


def _pack_comet(sources: list[Path], folder: Path) -> None:
    with TemporaryDirectory() as temporary:
        tree = Path(temporary)
        for source in sources:
            copy = tree / source.relative_to(PACKAGE.parent)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, copy)
        # Docstrings stay: a dataclass that has none makes one as it is imported, which is slow.
        run_node(_HERE / "compile.mjs", "0", tree)
        _pack(tree, folder / "comet.bin")


def _kernels() -> Path:
    """A folder that holds the engine's kernels as WebAssembly, at their place in the package."""

    def compile_into(folder: Path) -> None:
        engine = folder / "comet_cards" / "engine"
        engine.mkdir(parents=True)
        run_python("comet_cards.engine.wasm.build", engine / "kernels.wasm")

    compilers = [ROOT / "requirements" / name for name in ("run.txt", "site.txt")]  # Numba and Zig.
    return cached("kernels", [*compilers, *sorted((PACKAGE / "engine").rglob("*.py"))], compile_into)


def _is_wanted(source: Path) -> bool:
    return bool(_without(_UNUSED_IN_COMET, [source.relative_to(PACKAGE).as_posix()]))


def _pyodide_info() -> dict[str, str]:
    info: dict[str, str] = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["info"]
    return info


def _without(patterns: list[str], names: Iterable[str]) -> list[str]:
    return [name for name in names if not any(fnmatch(name, pattern) for pattern in patterns)]


def _pack(tree: Path, path: Path) -> None:
    """Write a folder as a gzipped zip file.

    Its name does not end in .gz, which some hosts would unpack on the way. No date goes in, so that an update fetches
    only the archives that have changed.
    """
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for file in filter(Path.is_file, sorted(tree.rglob("*"))):
            archive.writestr(zipfile.ZipInfo(file.relative_to(tree).as_posix()), file.read_bytes())
    path.write_bytes(gzip.compress(packed.getvalue(), mtime=0))
