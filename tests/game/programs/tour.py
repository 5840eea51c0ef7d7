"""One walk through the workshop, for either display."""

import re


def take_tour(press, text, wait_until):
    """Start, walk, fight, descend, regenerate and switch FOV. `press` takes characters, "tab" and "f5"."""

    def wait_for(expected):
        wait_until(lambda: expected in text())

    def settled_after(key):
        """The help screen opens only after the key has been dealt with, and stops any errand."""
        press(key)
        press("?")
        wait_for("Help")
        press("?")
        wait_until(lambda: "Help" not in text() and "Turn" in text())
        return text()

    wait_for("Turn 0")
    assert "@" in text()
    press(".")
    wait_for("Turn 1")
    fought = False
    for _ in range(400):
        screen = text()
        fought |= bool(re.search("You (hit|kill|catch)", screen))
        if "Depth 2" in screen:
            break
        foe = re.search("asleep|unaware|suspicious|searching|hunting|fleeing", screen)
        settled_after("tab" if foe else ">" if "left to explore" in screen else "o")
    assert fought
    assert "Seed 3.2" in text(), text()
    press("f5")
    wait_for("Depth 1")
    assert "Seed 3 " not in text()
    press("F")
    wait_for("FOV shadowcast")


#: A small level with monsters, so that the tour is short.
ARGUMENTS = ["workshop", "buds", "--seed", "3", "--size", "30x18", "--set", "packs=1"]
