"""A type's name means one thing in the whole project."""

import ast
import re
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).parents[1]


def type_names(source):
    """The public classes and aliases that a module defines. A constant has no small letters."""
    for node in ast.parse(source).body:
        match node:
            case (
                ast.ClassDef(name=name)
                | ast.Assign(targets=[ast.Name(id=name)])
                | ast.AnnAssign(target=ast.Name(id=name))
            ):
                if re.match("[A-Z].*[a-z]", name):
                    yield name


def test_classes_and_aliases_are_found_and_constants_are_not():
    source = "class Room: ...\nCell = tuple[int, int]\nRow: TypeAlias = list\nMOST = 3\nT = TypeVar('T')\n_Own = int"
    assert list(type_names(source)) == ["Room", "Cell", "Row"]


def test_no_two_modules_define_a_type_of_the_same_name():
    homes = defaultdict(list)
    for path in (*ROOT.glob("game/**/*.py"), *ROOT.glob("levelgen/**/*.py")):
        for name in type_names(path.read_text(encoding="utf-8")):
            homes[name].append(path.relative_to(ROOT).as_posix())
    assert "Level" in homes
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}
