"""Run the fuzzers under caps on memory and time, and print each finding and a table of what was tried."""

import argparse
import resource
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter
from pathlib import Path

from tests.fuzzing.fuzzers import FUZZERS
from tests.fuzzing.screens import mash
from tests.fuzzing.verdicts import verdict

_MEMORY, _SECONDS_IN_ALL, _SECONDS_TO_HANG = 4 * 2**30, 3000, 60


class _Hang(BaseException):
    """No handler of the product's may take it for a fault in a file."""


def _hang(*_):
    raise _Hang


def _timed(attempt, seed, number):
    signal.setitimer(signal.ITIMER_PROF, _SECONDS_TO_HANG)
    began = time.process_time()
    try:
        return verdict(attempt, seed, number), time.process_time() - began
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def _tally(name, seed, numbers, folder):
    fuzzer, outcomes, seen = FUZZERS[name], Counter(), set()
    attempt = fuzzer.prepare(folder)
    for number in numbers:
        try:
            outcome, seconds = _timed(attempt, seed, number)
            if seconds > fuzzer.seconds:  # again, since the first may have waited for the compiler
                seconds = _timed(attempt, seed, number)[1]
                assert seconds <= fuzzer.seconds, f"it took {seconds:.1f} s"
        except (Exception, _Hang) as error:
            outcome, place = "findings", traceback.extract_tb(error.__traceback__)[-1][:2]
            print(f"--only {name} --seed {seed} --number {number}: {error!a:.300}", file=sys.stderr)
            if place not in seen:
                traceback.print_exception(error, limit=-6, chain=False)
            seen.add(place)
        outcomes[outcome] += 1
    return outcomes


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.fuzzing", description=__doc__)
    parser.add_argument("events", type=int, help="for the screens")
    parser.add_argument("files", type=int, help="for each quick parser; the slow ones get a share")
    parser.add_argument("--only", nargs="+", choices=FUZZERS, default=FUZZERS)
    parser.add_argument("--seed", default="long")
    parser.add_argument("--number", type=int, help="try only this input")
    options, findings = parser.parse_args(), 0
    resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (_SECONDS_IN_ALL, _SECONDS_IN_ALL))
    signal.signal(signal.SIGPROF, _hang)
    print("| Input | Tried | Refused | Findings | Seconds |\n|---|--:|--:|--:|--:|")
    for name in options.only:
        count, began = int(options.files * FUZZERS[name].share), time.process_time()
        numbers = range(count) if options.number is None else [options.number]
        with tempfile.TemporaryDirectory() as scratch:
            found = _tally(name, options.seed, numbers, Path(scratch))
        findings += found["findings"]
        row = name, found.total(), found["refused"], found["findings"], round(time.process_time() - began)
        print("|", " | ".join(map(str, row)), "|", flush=True)
    if options.events:
        with tempfile.TemporaryDirectory() as scratch:
            reached = mash(scratch, options.seed, options.events)
        print(f"| events, over {len(reached)} kinds of screen | {reached.total()} | | 0 | |")
    return bool(findings)


if __name__ == "__main__":
    sys.exit(main())
