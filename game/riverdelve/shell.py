"""Commands for the player to paste: into a POSIX shell, or on Windows into cmd or PowerShell."""

import os
import re
import shlex
import shutil
import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from levelgen.seed_text import spell_seed
from levelgen.seeds import Seed

WINDOWS = sys.platform == "win32"
_NAME = "riverdelve"


def quoted(word: object) -> str:
    """One argument, as the shell must be given it."""
    text = str(word)
    if not WINDOWS:
        return shlex.quote(text)
    if re.fullmatch(r"[\w\\/.:+=-]+", text):
        return text
    # A backslash is only special before a quote. Both shells take "" for a quote within quotes.
    return '"' + re.sub(r'(\\+)(?="|$)', r"\1\1", text).replace('"', '""') + '"'


def seed_word(seed: Seed) -> str:
    """The argument of --seed. On Windows, what no quoting protects in both shells is spelt out."""
    return spell_seed(seed, '%$`"!' if WINDOWS else "")


def command(*words: object) -> str:
    """The command that runs the game with these arguments."""
    return " ".join(map(quoted, (*program(), *words)))


def command_lines(words: Iterable[object], width: int) -> list[str]:
    """`command`, in lines of at most `width` that the shell joins up again."""
    # The mark stands in the last column, since a space copied after it would end the command.
    room, arguments = max(width, 12) - 1, list(map(str, words))
    if len(whole := command(*arguments)) <= room:
        return [whole]
    return _lines_for_cmd(arguments, room) if WINDOWS else _lines_for_sh(arguments, room)


def _lines_for_cmd(arguments: list[str], room: int) -> list[str]:
    """A line cannot go on inside quotes, so they are escaped. It can only start with a plain character."""
    lines, text = [command()], "".join(f" {quoted(word)}" for word in arguments)
    for piece in re.findall(r'.[ "&|<>^()]*', text):
        escaped = re.sub(r'["&|<>^()]', r"^\g<0>", piece)
        if len(lines[-1] + escaped) > room and piece[0] != " ":
            lines[-1:] = lines[-1] + "^", ""
        lines[-1] += escaped
    return lines


def _lines_for_sh(arguments: list[str], room: int) -> list[str]:
    lines, line = [], ""
    for word in (*program(), *arguments):
        if line and len(line) + len(quoted(word)) >= room:
            lines.append(line.ljust(room) + "\\")
            line = ""
        while len(quoted(word)) >= room:
            cut = next(size for size in range(room, 0, -1) if len(quoted(word[:size])) <= room)
            lines.append(quoted(word[:cut]) + "\\")
            word = word[cut:]
        line += quoted(word) + " "
    return [*lines, line.rstrip()]


@cache
def program() -> tuple[str, ...]:
    """How to start the game from this shell, in which its environment may not be active."""
    if shutil.which(_NAME):
        return (_NAME,)
    if script := shutil.which(_NAME, path=Path(sys.executable).parent):
        return (_from_here(script),)
    return _from_here(sys.executable), "-m", _NAME


def _from_here(file: str) -> str:
    path = Path(file)
    if not path.is_relative_to(Path.cwd()):
        return file
    return str(path.relative_to(Path.cwd())) if path.parent != Path.cwd() else f".{os.sep}{path.name}"
