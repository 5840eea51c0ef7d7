"""Every fuzzer, by name."""

from collections.abc import Callable
from typing import NamedTuple

from tests.fuzzing import levels, mod_files, player_files
from tests.fuzzing.valid_mods import valid_mods


class Fuzzer(NamedTuple):
    prepare: Callable
    #: Of the count that is asked for, so that the slow ones do not take all the time.
    share: float = 1
    #: An attempt that takes longer is a finding.
    seconds: float = 2


FUZZERS = {
    fuzzer.prepare.__name__: fuzzer
    for fuzzer in (
        Fuzzer(levels.json_levels),
        Fuzzer(levels.tiled_levels),
        Fuzzer(levels.rexpaint_levels, 0.5),
        Fuzzer(levels.text_levels, 0.5),
        Fuzzer(mod_files.mod_files, 0.1),
        Fuzzer(mod_files.loaded_levels, 0.5),
        Fuzzer(mod_files.room_graphs, 0.2),
        Fuzzer(mod_files.machines, 0.2),
        Fuzzer(mod_files.vaults, 0.2),
        Fuzzer(mod_files.ml_rogue_tiles, 0.2),
        Fuzzer(mod_files.zip_mods),
        Fuzzer(mod_files.sprite_sheets),
        Fuzzer(player_files.fonts),
        Fuzzer(player_files.settings),
        Fuzzer(player_files.histories, 0.5),
        Fuzzer(player_files.saves, 0.3),
        Fuzzer(player_files.action_logs, 0.1),
        Fuzzer(player_files.replays, 0.1),
        Fuzzer(player_files.footage, 0.5),
        Fuzzer(valid_mods, 0.01, seconds=30),  # each plays some hundreds of turns
    )
}
