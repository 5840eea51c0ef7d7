"""The adventure's places on the world map, and the journeys to them."""

from collections.abc import Callable
from functools import partial

from levelgen.geometry import Cell
from riverdelve.rules.actions import Action, Travel
from riverdelve.rules.data.values import turns_of
from riverdelve.rules.game import Game
from riverdelve.rules.modes.adventure.quest import RIVER, Quest
from riverdelve.rules.modes.adventure.travel import turns_between
from riverdelve.ui.menus.menu import Option
from riverdelve.ui.play.world_map import Landmark
from riverdelve.ui.widgets import BLUE, FAINT, GOLD, GREEN, TEXT


def landmarks_of(game: Game, quest: Quest, act: Callable[[Action], object]) -> list[Landmark]:
    """A side delve is among them once it has been heard of."""
    riverside, story, progress, here = quest.riverside, quest.story, quest.progress, game.player.cell
    names = {place.cell: place.name for place in quest.destinations() if game.stage.info.key == RIVER}

    def journey(cell: Cell, detail: str = "") -> Option | None:
        if cell not in names or cell == here:
            return None
        label = f"{names[cell]} ({turns_of(turns_between(riverside, here, cell))})"
        return Option(label, partial(act, Travel(*cell)), detail)

    marks = []
    for number, delve in enumerate(story.delves, 1):
        mouth, colour = riverside.mouth(number - 1), GOLD if number == progress.cleared + 1 else FAINT
        marks.append(Landmark(mouth, ">", delve.title, colour, journey(mouth)))
    for number, side in enumerate(story.side_delves, len(story.delves) + 1):
        if number in progress.heard:
            mouth, colour = riverside.mouth(number - 1), FAINT if quest.is_cleared(number) else GREEN
            marks.append(Landmark(mouth, ">", side.title, colour, journey(mouth, side.rumour)))
    return [
        *marks,
        Landmark(riverside.harbour, "∪", "", BLUE, journey(riverside.harbour)),
        Landmark(riverside.home, "•", riverside.village, TEXT, journey(riverside.home)),
    ]
