"""Runs in Pyodide: imports what a page usually does, and saves that as bytecode."""

import importlib
import importlib.util
import marshal
import sys
import warnings
import zipfile

PARTS = "rules records life network search advantage learning arena views"
MODULES = """page.kernel page.packs _ast_unparse tomllib
    ipywidgets numpy.random numpy.linalg"""
UNCHECKED = (1).to_bytes(4, "little") + bytes(8)  # no source is compared with it


def main() -> None:
    warnings.simplefilter("ignore", SyntaxWarning)  # in a docstring of sgfmill's
    for name in MODULES.split():
        importlib.import_module(name)
    for part in PARTS.split():
        package = importlib.import_module(f"golearn.{part}")
        for name in package.__all__:
            getattr(package, name)
    with zipfile.ZipFile("/tmp/bytecode.zip", "w") as archive:
        for module in list(sys.modules.values()):
            path = getattr(module, "__file__", None) or ""
            loader = getattr(module, "__loader__", None)
            if path.endswith(".py") and loader and hasattr(loader, "get_data"):
                code = compile(loader.get_data(path), path, "exec", dont_inherit=True)
                header = importlib.util.MAGIC_NUMBER + UNCHECKED
                archive.writestr(path.lstrip("/"), header + marshal.dumps(code))


main()
