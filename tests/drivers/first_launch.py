"""A first launch, in a fresh process, on which the background compiles only what is waited for.

The cache is hidden, so portable kernels run as plain Python. Any other is announced as if it had to be compiled,
and then loaded from the cache after all.
"""

import traceback
from contextlib import suppress
from types import SimpleNamespace

from levelgen import jit, jit_cache
from riverdelve import loop
from riverdelve.rehearsal import rehearse
from riverdelve.ui.waiting import Waiting
from riverdelve.warmup import WarmUp
from tests.drivers.headless import Headless


class StalledWarmUp(WarmUp):
    def __init__(self):
        super().__init__()
        self._is_needed = True

    def start(self, *parts): ...

    def finish(self, part):
        with suppress(ValueError):  # a mod's recipe is unknown to it
            rehearse(part)
        self._processes[part] = SimpleNamespace(poll=lambda: 0)


class FirstLaunch(Headless):
    """`waits` has each kernel that held the game up after its first screen; `put_off`, each part waited for."""

    def __init__(self, *arguments, **options):
        self.waits, self.put_off, self._is_watching = [], [], False
        self._warm_up = loop.warm_up = StalledWarmUp()
        load = jit_cache._DiskCache.load_overload

        def compiled(cache, *more):
            cache._announce(cache._py_func.__name__)
            if self._is_watching:
                self.waits.append((cache._py_func.__name__, "".join(traceback.format_stack(limit=22))))
            return load(cache, *more)

        jit_cache._DiskCache.holds, jit_cache._DiskCache.load_overload = lambda *_: False, compiled
        jit.hurry.set()
        super().__init__(*arguments, **options)
        self._is_watching = True

    def finish_waiting(self):
        while isinstance(self.screen, Waiting):
            self.put_off.append(part := self.screen._part)
            self.finish(part)
            self.loop.step()

    def finish(self, part):
        self._is_watching = False
        jit.hurry.clear()
        self._warm_up.finish(part)
        self.loop._set_pace()
        self._is_watching = True
