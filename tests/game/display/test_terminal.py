import shlex
import signal
import subprocess

import pytest

from riverdelve.events import Click, Hover, Key, Quit, Redraw, Scroll
from tests.drivers.programs import environment, require
from tests.drivers.terminal import Terminal


@pytest.fixture
def terminal(echo):
    with Terminal(echo.argv("auto"), env=echo.env) as terminal:
        terminal.wait_for("$")
        yield terminal


def test_it_draws_reads_resizes_and_leaves_a_clean_terminal(terminal, echo):
    assert echo.wait(terminal, "ready") == ["ready TerminalDisplay (80, 24)"]
    corner = terminal.screen.buffer[2][2]
    assert (corner.data, corner.fg, corner.bg) == ("┌", "ff8000", "0000c8")
    with pytest.raises(AssertionError):
        terminal.assert_restored()

    terminal.press("ü", "up", "f1")
    terminal.click(3, 4)
    terminal.hover(79, 23)
    terminal.scroll(1)
    terminal.press("escape")
    expected = [Key("ü"), Key("up"), Key("f1"), Click(3, 4), Hover(79, 23), Scroll(1)]
    assert echo.wait(terminal, Key("escape"))[:-1] == [str(line) for line in expected]

    for size in (1, 1), (100, 30):
        terminal.resize(*size)
        echo.wait(terminal, f"size {size}")
    assert terminal.wait_for("size 100x30.") == (0, 0)
    terminal.wait_until(lambda: terminal.find("$") == (99, 29))

    terminal.press("ctrl+c")
    assert terminal.wait_for_exit() == 0
    assert terminal.text.strip() == "goodbye"
    terminal.assert_restored()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_waits_for_the_turn_to_end(terminal, echo, number):
    terminal.press("w")
    echo.wait(terminal, "working")
    terminal.signal(number)
    assert terminal.wait_for_exit() == 0
    assert echo.lines[-3:] == ["worked", str(Quit()), "saved"]
    terminal.assert_restored()


@pytest.mark.parametrize("drawing", [False, True])
def test_a_lost_terminal_is_a_quit(terminal, echo, drawing):
    if drawing:
        terminal.press("w")
        echo.wait(terminal, "working")
    terminal.hang_up()
    assert terminal.wait_for_exit() == 0
    assert echo.lines[-2:] == [str(Quit()), "saved"]


def test_an_exception_is_shown_on_a_restored_terminal(terminal):
    terminal.press("!")
    assert terminal.wait_for_exit() == 1
    assert "RuntimeError: asked to fail" in terminal.text
    terminal.assert_restored()


def test_job_control(echo):
    require("bash")
    with Terminal(
        ["bash", "--norc", "--noediting", "-ib"], env=echo.env | {"PS1": "> ", "HISTFILE": ""}
    ) as shell:

        def suspend(how):
            shell.wait_for("size 80x24.")
            shell.send(how)
            shell.wait_for("Stopped")
            shell.assert_restored()

        launcher = shlex.join(["sh", "-c", shlex.join(echo.argv("terminal")) + "; true"])
        shell.send(launcher + "\n")
        suspend("\x1a")
        shell.send("bg; sleep 0.3; fg\n")
        echo.wait(shell, Redraw())
        suspend("\x1a")
        shell.send("kill %1\n")
        assert echo.wait(shell, "saved")[-2] == str(Quit())
        shell.assert_restored()


def test_a_stop_signal_gives_the_terminal_back_and_takes_it_again(terminal, echo):
    terminal.signal(signal.SIGTSTP)  # with no shell to resume it, the system does not stop it
    echo.wait(terminal, Redraw())
    terminal.wait_until(lambda: terminal.output.count(b"\x1b[?1049h") == 2)
    assert terminal.output.count(b"\x1b[?1049l") == 1
    terminal.wait_for("Redraw")


def test_an_old_terminal_gets_ascii_and_basic_colours(echo):
    env = echo.env | {"TERM": "linux", "COLORTERM": None, "LC_ALL": "C", "PYTHONUTF8": "0"}
    with Terminal(echo.argv("terminal"), env=env) as terminal:
        terminal.wait_for("$")
        terminal.send(b"\xe9a")
        assert echo.wait(terminal, Key("a"))[1:] == [str(Key("a"))]
        assert terminal.find("+-+e") == (2, 2)
        assert terminal.screen.buffer[2][2].bg == "blue"
        assert terminal.output.isascii()


def test_keys_and_the_mouse_pass_through_tmux(echo, tmp_path):
    require("tmux")
    tmux = ["tmux", "-S", "socket", "-f", "/dev/null", "-u"]
    try:
        with Terminal([*tmux, "new", *echo.argv("auto")], env=echo.env, cwd=tmp_path) as terminal:
            terminal.wait_for("size 80x23.")
            echo.wait(terminal, "ready")
            terminal.hover(5, 6)
            terminal.click(7, 8)
            terminal.scroll(-1)
            terminal.press("home", "f5")
            expected = [Hover(5, 6), Click(7, 8), Scroll(-1), Key("home"), Key("f5")]
            logged = [line for line in echo.wait(terminal, Key("f5")) if line != str(Redraw())]
            assert logged == [str(event) for event in expected]
    finally:
        subprocess.run([*tmux, "kill-server"], cwd=tmp_path, capture_output=True)


@pytest.mark.parametrize(
    ("kind", "env", "reason"),
    [
        ("auto", {"SDL_VIDEODRIVER": "dummy"}, "not a terminal"),
        ("window", {"SDL_VIDEODRIVER": "dummy", "DISPLAY": "unused"}, "no desktop"),
    ],
)
def test_with_nowhere_to_draw_there_is_a_plain_message(echo, kind, env, reason):
    run = subprocess.run(echo.argv(kind), env=environment(env), input="", capture_output=True, text=True)
    assert (run.returncode, run.stdout) == (1, "")
    assert reason in run.stderr
    assert len(run.stderr.splitlines()) == 1


def test_pasted_text_is_not_typed_and_nohup_is_respected(echo):
    argv = ["sh", "-c", f"trap '' HUP; exec {shlex.join(echo.argv('terminal'))}"]
    with Terminal(argv, env=echo.env) as terminal:
        terminal.wait_for("ready")
        terminal.signal(signal.SIGHUP)
        terminal.paste("!Q\r")
        assert echo.wait(terminal, "Paste")[-1] == "Paste(text='!Q\\r')"
        terminal.press("ctrl+c")
        assert terminal.wait_for_exit() == 0
        assert echo.lines.count("Quit()") == 1
        terminal.assert_restored()
