"""Writes api.md from the docstrings: `python docs/make_api.py`."""

import ast
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from importlib.util import resolve_name
from inspect import ismodule
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

PAGE = Path(__file__).with_name("api.md")
INTRODUCTION = """# API reference

Every public name of `levelgen`. [The library](library.md) shows how they fit together, and the
[data reference](reference.md) explains the fields of tiles, vaults, recipes and steps.
`python docs/make_api.py` writes this page from the docstrings.
"""


class ApiEntry(NamedTuple):
    signature: str
    text: str
    members: tuple[str, ...] = ()


@cache
def source(module: str) -> tuple[list[str], ast.Module]:
    path = Path(import_module(module).__file__ or "")
    text = (stub if (stub := path.with_suffix(".pyi")).exists() else path).read_text(encoding="utf-8")
    return text.splitlines(), ast.parse(text)


def find(module: str, name: str) -> ApiEntry:
    """Follow the imports to where the name is defined."""
    lines, tree = source(module)
    for node in reversed(tree.body):  # after any overloads
        if isinstance(node, ast.ImportFrom):
            for alias in node.names:
                if (alias.asname or alias.name) == name:
                    origin = "." * node.level + (node.module or "")
                    return find(resolve_name(origin, import_module(module).__package__), alias.name)
        elif name_of(node) == name:
            return describe(node, lines)
    raise LookupError(f"{module} does not define {name}")


def name_of(node: ast.AST) -> str:
    match node:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return name
        case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
            return name
    return ""


def describe(node: ast.stmt, lines: list[str]) -> ApiEntry:
    if isinstance(node, ast.FunctionDef):
        return ApiEntry(signature(node), ast.get_docstring(node) or "")
    if isinstance(node, ast.ClassDef):
        made_by = [item for item in node.body if name_of(item) in ("__init__", "__new__")]
        heading = signature(made_by[0], node.name) if made_by else f"class {node.name}"
        public = [item for item in node.body if name_of(item)[:1] not in "_"]
        members = tuple(member(describe(item, lines)) for item in public)
        return ApiEntry(heading, ast.get_docstring(node) or "", members)
    above = takewhile(lambda line: line.lstrip().startswith("#:"), reversed(lines[: node.lineno - 1]))
    kind = f": {plain_type(node.annotation)}" if isinstance(node, ast.AnnAssign) else ""
    return ApiEntry(name_of(node) + kind, " ".join(line.strip()[3:] for line in reversed(list(above))))


def plain_type(node: ast.expr) -> str:
    match node:
        case ast.Subscript(value=ast.Name(id="Annotated"), slice=ast.Tuple(elts=[bare, *_])):
            return plain_type(bare)
    return ast.unparse(node).replace("'", "")


def signature(node: ast.FunctionDef, made: str = "") -> str:
    """With `made`, as the constructor of that class."""
    arguments = ast.unparse(node.args)
    if (first := arguments.partition(", "))[0] in ("self", "cls"):
        arguments = first[2]
    result = plain_type(node.returns) if node.returns else "None"
    if any(ast.unparse(decorator).endswith("property") for decorator in node.decorator_list):
        return f"{node.name}: {result}"
    return f"{made}({arguments})" if made else f"{node.name}({arguments}) -> {result}"


def member(entry: ApiEntry) -> str:
    return " ".join([f"- `{entry.signature}`" + ":" * bool(entry.text), *entry.text.split()])


def entries(module: str = "levelgen") -> Iterator[tuple[str, ApiEntry]]:
    """Each public name in full: a module's own, then its submodules'."""
    package = import_module(module)
    names = sorted(package.__all__, key=lambda name: (ismodule(getattr(package, name)), name.lower(), name))
    for name in names:
        if ismodule(getattr(package, name)):
            yield from entries(f"{module}.{name}")
        else:
            yield f"{module}.{name}", find(module, name)


def page() -> str:
    modules: dict[str, dict[str, ApiEntry]] = {}
    for full_name, entry in entries():
        module, _, name = full_name.rpartition(".")
        modules.setdefault(module, {})[name] = entry
    parts = [INTRODUCTION.rstrip()]
    for module, named in modules.items():
        parts.append(f"## `{module}`")
        for name, entry in named.items():
            code = f"```text\n{entry.signature}\n```" if entry.signature != name else ""
            parts += filter(None, (f"### `{name}`", code, entry.text, "\n".join(entry.members)))
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
