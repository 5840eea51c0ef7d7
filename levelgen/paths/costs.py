"""Reading a map of prices, in whatever dtype it comes."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelgen.grids import Shape, as_grid, refuse

#: Prices lie between this and its inverse, so that no sum or ratio of them overflows.
DEAREST = 1e100
_UNSIGNED = {size: np.dtype(f"u{size}") for size in (1, 2, 4, 8)}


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
    if not prices.dtype.isnative or prices.itemsize > 8:
        prices = prices.astype(np.float64)
    # Read as unsigned, prices of any dtype keep their order, and negatives and NaN come after infinity.
    bits = prices.view(_UNSIGNED[prices.itemsize])
    highest = prices.item(bits.argmax())
    if not 0 < highest < np.inf:
        refuse(name, prices, ~(prices >= 0), "not be negative or NaN")
        usable = (prices > 0) & (prices < np.inf)
        return read_costs(name, np.where(usable, prices, 0) if usable.any() else usable)
    if highest == 1 and prices.dtype.kind != "f":
        return Costs(prices, 1.0, 1.0)
    lowest = prices.item((bits - 1).argmin())  # 0 wraps round to the top
    if lowest < 1 / DEAREST or highest > DEAREST:
        extreme = (prices > DEAREST) | (prices > 0) & (prices < 1 / DEAREST)
        refuse(name, prices, extreme, f"be 0, infinite, or from {1 / DEAREST:g} to {DEAREST:g}")
    return Costs(prices, float(lowest), float(highest))
