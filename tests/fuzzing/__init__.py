"""Random input for the screens, the parsers and the rules. The tests run a little of it, and __main__ a lot.

A fuzzer takes a scratch folder, and returns an attempt: a function of an Rng, which tries one input.
"""
