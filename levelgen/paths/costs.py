"""Reading a map of prices, in whatever dtype it comes."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelgen.grids import Shape, as_grid, refuse

#: Prices lie between this and its inverse, so that no sum or ratio of them overflows.
DEAREST = 1e100


class Costs(NamedTuple):
    """The price of stepping onto each cell, with 0 for every blocked one. `prices` may be the caller's."""

    prices: NDArray[Any]
    lowest: float  # of the open cells; 1 if there are none
    highest: float

    def are_whole(self) -> bool:
        """Whether no price has a fraction."""
        return self.prices.dtype.kind != "f" or bool((self.prices == np.floor(self.prices)).all())


def read_costs(name: str, costs: Any, shape: Shape | None = None) -> Costs:
    """0, False and infinity are blocked. Negatives and NaN are refused."""
    prices = as_grid(name, costs, shape)
    if prices.dtype.kind == "b" or not prices.size:
        return Costs(prices, 1.0, 1.0)
    if prices.dtype.kind != "u" and not prices.min() >= 0:
        refuse(name, prices, ~(prices >= 0), "not be negative or NaN")
    highest = float(prices.max())
    if highest == np.inf:
        prices = np.where(prices == np.inf, 0, prices)
        highest = float(prices.max())
    if highest == 0 or (highest == 1 and prices.dtype.kind != "f"):
        return Costs(prices, 1.0, 1.0)
    # Read as unsigned, the bits of any dtype keep their order, and taking 1 away sends 0 to the top.
    plain = prices.astype(prices.dtype.newbyteorder("=") if prices.itemsize <= 8 else np.float64, copy=False)
    bits = plain.view(f"u{plain.itemsize}") - 1
    lowest = float((bits.min() + 1).view(plain.dtype)) or float(prices[prices > 0].min())  # for -0.0
    if lowest < 1 / DEAREST or highest > DEAREST:
        extreme = (prices > DEAREST) | (prices > 0) & (prices < 1 / DEAREST)
        refuse(name, prices, extreme, f"be 0, infinite, or from {1 / DEAREST:g} to {DEAREST:g}")
    return Costs(prices, lowest, highest)
