"""Compiles the kernels of `golearn.fast` to WebAssembly: python -m assemble.kernels DIR

numba turns each kernel into LLVM's intermediate form, as it always does. We then aim
that at WebAssembly and not at this machine. `kernels.json` records the arguments of
each, so that the page's `golearn/fast/compiler.py` can call it as numba would.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path
from typing import Any

from assemble.places import CACHE, ROOT, cached, files_in

TRIPLE = "wasm32-unknown-emscripten"
FEATURES = "+bulk-memory,+sign-ext,+nontrapping-fptoint,+mutable-globals,+simd128"
PORTABLE = {  # so that numba uses nothing that only this processor has
    "NUMBA_CPU_NAME": "generic",
    "NUMBA_CPU_FEATURES": "",
    "NUMBA_LOOP_VECTORIZE": "0",
    "NUMBA_SLP_VECTORIZE": "0",
}


def kernels() -> Path:
    """A folder with kernels.so and kernels.json."""

    def compile_apart(folder: Path) -> None:
        with tempfile.TemporaryDirectory() as empty:  # cached code has lost its LLVM
            settings = os.environ | PORTABLE | {"NUMBA_CACHE_DIR": empty}
            command = [sys.executable, "-m", __name__, str(folder)]
            subprocess.run(command, env=settings, check=True)

    inputs = [Path(__file__), *files_in(ROOT / "golearn" / "fast")]
    return cached(CACHE / "kernels", inputs, compile_apart, version("numba"))


def _find_kernels() -> dict[str, Any]:
    """By name. Unlike the functions compiled into them, they release the GIL."""
    modules = [m for name, m in sys.modules.items() if name.startswith("golearn.fast.")]
    things = [thing for module in modules for thing in vars(module).values()]
    return {
        t.__name__: t for t in things if getattr(t, "targetoptions", {}).get("nogil")
    }


def _describe(kind: Any) -> dict[str, Any]:
    """One argument's type."""
    from numba import types

    if isinstance(kind, types.Record):
        return {"record": kind.size}
    if isinstance(kind, types.Array):
        is_records = isinstance(kind.dtype, types.Record)
        dtype = f"V{kind.dtype.size}" if is_records else str(kind.dtype)
        return {"array": dtype, "dimensions": kind.ndim}
    return {"scalar": str(kind)}


def _retarget(name: str, kernel: Any, machine: Any) -> Any:
    """The kernel as a module for WebAssembly, which exports it and nothing else."""
    import llvmlite.binding as llvm

    [signature] = kernel.signatures
    text = re.sub(r"(?m)^target .*$", "", kernel.inspect_llvm(signature))
    module = llvm.parse_assembly(text)
    module.triple, module.data_layout = TRIPLE, str(machine.target_data)
    symbol = kernel.overloads[signature].fndesc.mangled_name
    for value in [*module.functions, *module.global_variables]:
        if value.name == symbol:
            value.name, value.linkage = f"golearn_{name}", "external"
        elif not value.is_declaration:
            value.linkage = "internal"  # the wrappers for CPython are then dropped
    tuning = llvm.create_pipeline_tuning_options(speed_level=2)
    tuning.loop_vectorization = False  # only what `lanes` asks for is worth its size
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(module, passes)
    return module


def _compile(folder: Path) -> None:
    import llvmlite.binding as llvm

    from golearn.fast import warmup

    warmup.call_every_kernel()
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    target = llvm.Target.from_triple(TRIPLE)
    machine = target.create_target_machine("mvp", FEATURES, 3, "pic", "default")
    table, modules = {}, []
    for name, kernel in _find_kernels().items():
        modules.append(_retarget(name, kernel, machine))
        [signature] = kernel.nopython_signatures
        arguments = [_describe(kind) for kind in signature.args]
        table[name] = {"arguments": arguments, "result": str(signature.return_type)}
    whole, *others = modules
    for module in others:
        whole.link_in(module)
    (folder / "kernels.o").write_bytes(machine.emit_object(whole))
    link = [sys.executable, "-m", "ziglang", "wasm-ld", "-shared", "--strip-all"]
    link += ["--experimental-pic", "--unresolved-symbols=import-dynamic"]
    subprocess.run([*link, "kernels.o", "-o", "kernels.so"], cwd=folder, check=True)
    (folder / "kernels.o").unlink()
    (folder / "kernels.json").write_text(json.dumps(table))


if __name__ == "__main__":
    _compile(Path(sys.argv[1]))
