import ast
from pathlib import Path

import pytest

from benchmarks.__main__ import module_names


@pytest.mark.parametrize("name", module_names())
def test_each_module_of_the_command_gives_rows_with_no_arguments(name):
    """The source is read, since importing a module would need its peers."""
    source = (Path(__file__).parents[1] / "benchmarks" / f"{name}.py").read_text(encoding="utf-8")
    (run,) = (node for node in ast.parse(source).body if getattr(node, "name", "") == "run")
    assert ast.unparse(run.returns) == "Iterator[Row]"
    assert len(run.args.args) == len(run.args.defaults)
