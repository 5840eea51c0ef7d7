import os
import subprocess
import sys

import pytest

CALLER = """
from callee import value
from levelgen.jit import compile_listeners, kernel

@kernel
def outer():
    return value() + 1

compiled = []
compile_listeners.append(lambda kernel: compiled.append(kernel.name))
print(outer(), "outer" in compiled)
"""


@pytest.fixture
def run(tmp_path):
    (tmp_path / "caller.py").write_text(CALLER)

    def ran(value=None):
        if value:
            source = f"from levelgen.jit import kernel\n@kernel\ndef value():\n    return {value}"
            (tmp_path / "callee.py").write_text(source)
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
        return subprocess.check_output(
            [sys.executable, "-B", tmp_path / "caller.py"], env=environment, text=True
        ).split()

    return ran


def test_a_kernel_is_cached_until_a_callee_in_another_file_changes(run):
    assert [run(1), run(), run(50)] == [["2", "True"], ["2", "False"], ["51", "True"]]


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
def test_a_truncated_cache_file_is_replaced(run, tmp_path, suffix):
    run(1)
    for file in tmp_path.rglob(f"*.{suffix}"):
        file.write_bytes(file.read_bytes()[:40])
    assert [run(), run()] == [["2", "True"], ["2", "False"]]


HURRIED = """
import sys
import numpy as np
from levelgen import jit

@jit.portable_kernel
def total(values):
    return values[0] + values[1]

jit.compile_listeners.append(lambda kernel: print("compiled"))
for word in sys.argv[1:]:
    if word == "hurry":
        jit.hurry.set()
    else:
        print(total(np.full(int(word), 200, np.uint8)), len(total.overloads))
"""


def test_in_a_hurry_a_portable_kernel_is_plain_python_unless_it_is_cached_or_its_input_is_large(tmp_path):
    (script := tmp_path / "hurried.py").write_text(HURRIED)

    def ran(*words):
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
        return subprocess.check_output([sys.executable, script, *words], env=environment, text=True).split()

    assert ran("hurry", "2") == ["400", "0"]
    assert ran("hurry", "100000") == ["compiled", "400", "1"]
    assert ran("hurry", "2") == ["400", "1"]


def test_with_the_compiler_turned_off_it_says_so():
    command = [sys.executable, "-c", "import levelgen; levelgen.generate('buds', 1)"]
    done = subprocess.run(
        command, env=os.environ | {"NUMBA_DISABLE_JIT": "1"}, capture_output=True, text=True
    )
    assert done.stderr.endswith("levelgen needs numba's compiler: unset NUMBA_DISABLE_JIT\n")
