"""A first launch, in a fresh process, on which the background compiles only what is waited for.

The cache is hidden, so portable kernels run as plain Python. Any other is announced as if it had to be compiled,
and then loaded from the cache after all.
"""

import traceback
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
        self._is_needed, self.asked = True, []

    def start(self, *parts):
        self.asked += [part for part in parts if part not in (*self.asked, "rest")]

    def finish(self, part):
        rehearse(part)
        self._processes[part] = SimpleNamespace(poll=lambda: 0)


class FirstLaunch(Headless):
    """`waits` has each kernel that held the game up after its first screen, and `put_off` each part."""

    def __init__(self, *arguments, **options):
        self.waits, self.put_off, self._is_watching = [], [], False
        self._warm_up = loop.warm_up = StalledWarmUp()
        load, cached = jit_cache._DiskCache.load_overload, set()

        def compiled(cache, signature, context):
            cache._announce(name := cache._py_func.__name__, lambda: (cache, signature) in cached)
            cached.add((cache, signature))
            if self._is_watching:
                self.waits.append((name, "".join(traceback.format_stack(limit=22))))
            return load(cache, signature, context)

        jit_cache._DiskCache.holds, jit_cache._DiskCache.load_overload = lambda *_: False, compiled
        jit.hurry.set()
        super().__init__(*arguments, **options)
        self._is_watching = True

    def finish_waiting(self):
        """Let the background do the part that was last asked for, and so on until nothing waits."""
        self.loop.step()
        while isinstance(self.screen, Waiting) or self.loop._can_reload:
            part = next((part for part in self._warm_up.asked[::-1] if part not in self.put_off), "rest")
            self.put_off.append(part)
            self._is_watching = False
            with jit.pace(hurried=False):
                self._warm_up.finish(part)
            self._is_watching = True
            self.loop._set_pace()
            self.loop.step()
            self.loop.step()
