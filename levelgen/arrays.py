"""Names for the arrays that mean the same in every package."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Doubles = NDArray[np.float64]
Flags = NDArray[np.uint8]
RgbArray = NDArray[np.uint8]  # [..., 3]
