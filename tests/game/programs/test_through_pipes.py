"""The real command on the text display, driven only by what it writes."""

import re
import signal
import subprocess
import sys
from threading import Timer

import pytest

from tests.drivers.programs import DEADLINE, environment, posix_only

#: A short delve and a sturdy player, so that the test depends on neither the bestiary nor the balance.
GENTLE = {
    "entities.toml": """
        player = { health = 900, attack = 60 }
        mite = { glyph = "m", health = 2, attack = 1, asleep = 0 }
    """,
    "adventure.toml": """
        [[delves]]
        title = "Cellar"
        arrival = "It is damp."
        cleared = "The cellar is cleared."
        floors = [
            { recipe = "buds", size = [40, 30], depth = 1, packs = { mite = 2, dart = 2 } },
            { recipe = "caves", size = [40, 30], depth = 1, packs = { mite = 2 } },
        ]

        [[delves]]
        title = "Crypt"
        arrival = "It is cold."
        cleared = ""
        floors = [{ recipe = "buds", depth = 1, keeper = "mite", packs = {} }]
    """,
}


def command(folder, *words):
    return [
        sys.executable,
        "-m",
        "riverdelve",
        *map(str, words),
        "--display",
        "text",
        "--data-dir",
        str(folder),
    ]


def run(folder, keys, *words, **changes):
    done = subprocess.run(
        command(folder, *words),
        input=keys,
        capture_output=True,
        env=environment(changes),
        timeout=3 * DEADLINE,
    )
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout.decode()


class Listener:
    """Sends a line, and reads as far as the echo of a comment that follows it."""

    def __init__(self, process):
        self.process, self.all = process, ""

    def __call__(self, line):
        self.process.stdin.write(f"{line}\n# over\n")
        self.process.stdin.flush()
        reply = ""
        while (heard := self.process.stdout.readline()) != "# over\n":
            assert heard, f"it ended after:\n{self.all[-2000:]}{reply}"
            reply += heard
        self.all += reply
        return reply


@pytest.fixture
def listen(tmp_path):
    started = []

    def start(*words):
        pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
        process = subprocess.Popen(command(tmp_path, *words), **pipes, env=environment({}), encoding="utf-8")
        started.append((process, Timer(4 * DEADLINE, process.kill)))
        started[-1][1].start()
        return Listener(process)

    yield start
    for process, timer in started:
        timer.cancel()
        with process:
            process.kill()


def test_from_the_title_menu_through_a_delve_and_the_end_of_input_saves(tmp_path, listen):
    (mod := tmp_path / "mods" / "gentle").mkdir(parents=True)
    for name, text in GENTLE.items():
        (mod / name).write_text(text, encoding="utf-8")
    say = listen("--seed", "5")
    say(re.search(r"(\w): New adventure", say("repeat"))[1])
    while "Health" not in say.all:  # any choice of start
        say("enter")
    cellar = re.search(r"(\w): Cellar, \d+", say("map"))[1]
    assert "Moved" in say(f"travel {cellar}")

    for _ in range(600):
        if "The cellar is cleared." in say.all:
            break
        if re.search(r", (hunting|searching|suspicious), ", say("foes")):
            reply = say("fight")
            if "no way" in reply:
                say("wait")
        elif "black river" in say("status") or re.search(r"stairs down, here", exits := say("exits")):
            say("descend")
        elif (stairs := re.search(r"(\w): stairs down", exits)) and "mite" in say.all:
            if re.search("no safe way|no nearer", say(f"travel {stairs[1]}")):
                say("explore")
        else:
            say("explore")
    assert "The cellar is cleared." in say.all, say.all[-3000:]
    assert "Cellar 2/2. Health " in say.all
    assert re.search(r"^mite, \w+, \d+ (north|south|east|west)", say.all, re.MULTILINE)
    assert re.fullmatch(r"[ -~\n]+", say.all)

    status = say("status").splitlines()[0]
    assert re.fullmatch(r"The black river\. Health \d+/\d+\. Seed 5\. Turn \d+\.", status)
    say.process.stdin.close()
    assert say.process.wait(DEADLINE) == 0
    assert status in run(tmp_path, b"", "play")
    assert "The cellar is cleared." in run(tmp_path, b"", "replay", next(tmp_path.glob("saves/*.zip")))


def test_a_file_of_keys_as_windows_saves_it_is_played_to_the_last(tmp_path):
    keys = "\ufeff.\r\n.\r\ni\r\nescape\r\nS\r\ncafé\r\n.\r\n.\r\n.".encode()
    said = run(tmp_path, keys, "workshop", "buds", "--seed", "3")
    assert "Inventory" in said
    assert re.search(r"Seed café\. Turn 3\.\s+Goodbye\.\s+$", said)


@posix_only
def test_a_signal_saves_while_the_pipe_is_still_open(tmp_path, listen):
    say = listen("play", "--seed", "5")
    say(". . .")
    say.process.send_signal(signal.SIGTERM)
    assert say.process.wait(DEADLINE) == 0
    assert "Seed 5. Turn 3." in run(tmp_path, b"Q\n", "play")


@posix_only
def test_a_terminal_gets_single_keys_and_no_escape_codes(tmp_path):
    from tests.drivers.terminal import Terminal  # importing it skips the module on Windows

    with Terminal(command(tmp_path, "workshop", "buds", "--seed", "3"), rows=60) as terminal:
        terminal.wait_for("Turn 0.")
        terminal.press("i")
        terminal.wait_for("Inventory")
        terminal.press("escape")
        terminal.wait_for("Back in the game.")
        terminal.send(b"\x04")
        assert terminal.wait_for_exit() == 0
        terminal.assert_restored()
        assert "Goodbye." in [line.rstrip() for line in terminal.lines]
        assert b"\x1b" not in terminal.output


@pytest.mark.parametrize(
    ("words", "complaint"),
    [(["--display", "txt"], "text"), (["--display", "text", "--window"], "not both")],
)
def test_a_wrong_display_is_refused(riverdelve, words, complaint):
    code, _, errors = riverdelve("play", *words)
    assert code == 1
    assert complaint in errors
