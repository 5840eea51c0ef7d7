"""What went wrong, for the death screen."""

from riverdelve.rules.combat import aim_of
from riverdelve.rules.components.items import Item
from riverdelve.rules.data.values import a
from riverdelve.rules.effects.health import Heal
from riverdelve.rules.effects.motion import Teleport
from riverdelve.rules.events import Hurt, Invoked, Struck, Threw
from riverdelve.rules.game import Game
from riverdelve.rules.stepping import step_loudness

_MOST = 3


def lessons(game: Game) -> list[str]:
    player, view = game.player, game.view
    hunters = [actor for actor in view.actors if actor.mind.state == "hunting"]
    blows = [event for event in game.events if isinstance(event, Struck) and event.target is player]
    wounds = [event for event in game.events if isinstance(event, Hurt) and event.actor is player]
    carried = [game.book.blueprints[name] for name in player.pack.items]
    escapes = [
        kind for kind in carried if any(isinstance(effect, Heal | Teleport) for effect in kind[Item].use)
    ]
    unseen = any(not view.sees_actor(blow.attacker) for blow in blows)
    sudden = bool(wounds) and not blows and not wounds[-1].lingering
    deeds = [event for event in game.events if isinstance(event, Threw | Invoked)]
    theirs = [deed for deed in deeds if deed.actor is not player]
    warned = any(isinstance(deed, Invoked) and deed.ability.warning for deed in theirs)
    at_hand = (blow.attacker for blow in blows if view.within_reach(player.cell, blow.attacker.cell))
    suited = next((foe.kind.title for foe in at_hand if aim_of(game, foe) > 1), "")
    setting, other = ("light", "the dark") if view.player_lit else ("dark", "light")
    found = (
        (
            len(hunters) > 1,
            f"{len(hunters)} foes were after you at once. Each one beside you makes the others hit harder.",
        ),
        (bool(escapes), f"You still carried {' and '.join(a(kind.title) for kind in escapes[:2])}."),
        (bool(suited), f"The {setting} suited the {suited}. In {other} it hits far less hard."),
        (unseen and player.has_flame, "Your lantern showed you to a foe that you could not see."),
        (
            bool(hunters) and player.has_flame,
            "Your lantern was lit. Hunters lose you sooner in the dark, round a corner.",
        ),
        (not game.lantern.oil, "You had run out of oil, and wounds do not close without a flame."),
        (
            bool(wounds) and wounds[-1].lingering,
            "It hurt you a little each turn. The panel counts how long such a thing has left.",
        ),
        (warned, "It gave a turn's warning, and marked the ground. One step can take you clear."),
        (
            sudden and bool(deeds) and not theirs,
            "It was your own doing. An aim marks all that it will catch.",
        ),
        (sudden and not deeds, "The ground itself was deadly there."),
        (
            bool(hunters) and step_loudness(game, player, player.cell) > game.rules.step_loudness,
            "Your steps were loud.",
        ),
        (bool(blows), "Look at a foe before you fight it: the forecast says what it will cost."),
    )
    return [text for applies, text in found if applies][:_MOST]
