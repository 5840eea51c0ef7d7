"""Writes api.md from the docstrings: `python docs/make_api.py`."""

import ast
import re
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from importlib.util import resolve_name
from inspect import ismodule
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

import levelgen

PAGE = Path(__file__).with_name("api.md")
INTRODUCTION = """# API reference

Every public name of `levelgen`, and then the [other types](#other-types) that they take and return.
[The library](library.md) shows how they fit together, and the [data reference](reference.md) explains
the fields of tiles, vaults, recipes and steps. `python docs/make_api.py` writes this page from the
docstrings. A default of `...` is an empty list or the like, or an object with its own defaults.
"""
#: What only the library's own loader and constructors need.
INTERNAL = (
    "BiomeTable", "Entry", "Fault", "Faults", "LevelFile", "LevelKey", "ModFiles", "Place", "PricedWays",
    "Puzzle", "StepKinds",
)  # fmt: skip


class ApiEntry(NamedTuple):
    signature: str
    text: str
    members: tuple["ApiEntry", ...] = ()


@cache
def source(module: str) -> tuple[list[str], ast.Module]:
    path = Path(import_module(module).__file__ or "")
    text = (stub if (stub := path.with_suffix(".pyi")).exists() else path).read_text(encoding="utf-8")
    return text.splitlines(), ast.parse(text)


def find(module: str, name: str) -> tuple[str, ast.stmt]:
    """Follow the imports to the module and the statement that define the name."""
    for node in reversed(source(module)[1].body):  # after any overloads
        if isinstance(node, ast.ImportFrom):
            for alias in node.names:
                if (alias.asname or alias.name) == name:
                    origin = "." * node.level + (node.module or "")
                    return find(resolve_name(origin, import_module(module).__package__), alias.name)
        elif name_of(node) == name:
            return module, node
    raise LookupError(f"{module} does not define {name}")


def name_of(node: ast.AST) -> str:
    match node:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return name
        case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
            return name
    return ""


def is_marked(node: ast.stmt, decorator: str) -> bool:
    return any(decorator in ast.unparse(mark) for mark in getattr(node, "decorator_list", ()))


def describe(module: str, node: ast.stmt) -> ApiEntry:
    if isinstance(node, ast.FunctionDef):
        result = plain_type(node.returns) if node.returns else "None"
        rest = f": {result}" if is_marked(node, "property") else f"({parameters(module, node)}) -> {result}"
        return ApiEntry(node.name + rest, ast.get_docstring(node) or "")
    if isinstance(node, ast.ClassDef):
        return describe_class(module, node)
    lines = source(module)[0][: node.lineno - 1]
    above = list(takewhile(lambda line: line.lstrip().startswith("#:"), reversed(lines)))
    kind = f": {plain_type(node.annotation)}" if isinstance(node, ast.AnnAssign) else ""
    return ApiEntry(name_of(node) + kind, " ".join(line.strip()[3:] for line in reversed(above)))


def describe_class(module: str, node: ast.ClassDef) -> ApiEntry:
    """A record's fields are its constructor, and are listed again only where they have words of their own."""
    bases = [ast.unparse(base) for base in node.bases]
    made_by = [item for item in node.body if name_of(item) in ("__init__", "__new__")]
    is_record = not made_by and not {"Protocol", "ValueError"} & set(bases) and bool(own_fields(node))
    if made_by:
        heading = f"{node.name}({parameters(module, made_by[0])})"
    elif is_record:
        heading = f"{node.name}({', '.join(dict.fromkeys(fields(module, node)))})"
    else:
        heading = f"class {node.name}({', '.join(bases)})".removesuffix("()")
    members = []
    for item in node.body:
        if name_of(item)[:1] not in "_" and not is_marked(item, ".setter"):
            entry = describe(module, item)
            if is_marked(item, "classmethod") or is_marked(item, "staticmethod"):
                entry = entry._replace(signature=f"{node.name}.{entry.signature}")
            if entry.text or not (is_record and isinstance(item, ast.AnnAssign)):
                members.append(entry)
    return ApiEntry(heading, ast.get_docstring(node) or "", tuple(members))


def own_fields(node: ast.ClassDef) -> list[ast.AnnAssign]:
    return [item for item in node.body if isinstance(item, ast.AnnAssign) and name_of(item)[0] != "_"]


def fields(module: str, node: ast.ClassDef) -> Iterator[str]:
    for base in node.bases:
        if isinstance(base, ast.Name) and "levelgen" in getattr(import_module(module), base.id).__module__:
            yield from fields(*find(module, base.id))
    own = own_fields(node)
    if own and (is_marked(node, "kw_only") or any(word.arg == "kw_only" for word in node.keywords)):
        yield "*"
    yield from (parameter(module, name_of(item), item.annotation, item.value) for item in own)


def parameters(module: str, node: ast.FunctionDef) -> str:
    given = node.args
    positional = [*given.posonlyargs, *given.args]
    defaults = [None] * (len(positional) - len(given.defaults)) + given.defaults
    words = [parameter(module, a.arg, a.annotation, d) for a, d in zip(positional, defaults, strict=True)]
    if given.posonlyargs:
        words.insert(len(given.posonlyargs), "/")
    if given.vararg:
        words.append(parameter(module, f"*{given.vararg.arg}", given.vararg.annotation))
    elif given.kwonlyargs:
        words.append("*")
    for named, value in zip(given.kwonlyargs, given.kw_defaults, strict=True):
        words.append(parameter(module, named.arg, named.annotation, value))
    if given.kwarg:
        words.append(parameter(module, f"**{given.kwarg.arg}", given.kwarg.annotation))
    return ", ".join(word for word in words if word not in ("self", "cls"))


def parameter(module: str, name: str, kind: ast.expr | None, value: ast.expr | None = None) -> str:
    typed = f"{name}: {plain_type(kind)}" if kind else name
    return f"{typed} = {default(module, value)}" if value else typed


def default(module: str, node: ast.expr) -> str:
    """A constant's value in place of its name, which a reader could not look up."""
    match node:
        case ast.Name(id=name):
            value = getattr(import_module(module), name)
            is_plain = type(value) in (int, float, str, tuple, type(None))
            return repr(value) if is_plain else "..."
        case ast.Subscript(value=ast.Name(id=name), slice=ast.Constant(value=int(index))):
            return repr(getattr(import_module(module), name)[index])
        case ast.Call(func=ast.Name(id="default"), args=[_, text]):
            return ast.unparse(text)
        case ast.Call() | ast.Lambda():
            return "..."
    return ast.unparse(node)


class _Plainer(ast.NodeTransformer):
    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        match node:
            case ast.Subscript(value=ast.Name(id="Annotated"), slice=ast.Tuple(elts=[bare, *_])):
                return self.visit(bare)
            case ast.Subscript(value=ast.Name(id="Literal")):
                return node
        return self.generic_visit(node)

    def visit_Constant(self, node: ast.Constant) -> ast.AST:
        return ast.Name(node.value) if isinstance(node.value, str) else node


def plain_type(node: ast.expr) -> str:
    """Without the marks of `Annotated`, or quotes round a name."""
    return ast.unparse(_Plainer().visit(node))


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
            yield f"{module}.{name}", describe(*find(module, name))


def all_types() -> dict[str, ApiEntry]:
    """Every class and alias of the library, by its name, which no two share."""
    root, found = Path(levelgen.__file__).parent, {}
    for path in root.rglob("[!_]*.py"):
        module = ".".join(path.relative_to(root.parent).with_suffix("").parts)
        lines, tree = source(module)
        for node in tree.body:
            if re.match("[A-Z].*[a-z]", name := name_of(node)):
                found[name] = describe(module, node)
                if isinstance(node, ast.Assign):
                    note = found[name].text or lines[node.lineno - 1].partition("  # ")[2]
                    found[name] = ApiEntry(f"{name} = {plain_type(node.value)}", note)
    return found


def other_types(public: dict[str, ApiEntry]) -> Iterator[str]:
    """A line for each type that a signature names, and that has no heading of its own."""
    known, listed, waiting = all_types(), dict[str, ApiEntry](), list(public.values())
    while waiting:
        for name in re.findall(r"(?<![\w'])[A-Z]\w+", (entry := waiting.pop()).signature):
            if name in known and name not in (*public, *listed, *INTERNAL):
                listed[name] = known[name]._replace(text=known[name].text.partition("\n\n")[0], members=())
                waiting.append(listed[name])
        waiting += entry.members
    return (member(listed[name]) for name in sorted(listed))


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
            parts += filter(None, (f"### `{name}`", code, entry.text, "\n".join(map(member, entry.members))))
    public = {name: entry for named in modules.values() for name, entry in named.items()}
    parts += ["## Other types", "\n".join(other_types(public))]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
