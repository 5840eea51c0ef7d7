import numpy as np
import pytest

from levelgen.masks import clouds


@pytest.mark.parametrize("scale", [1, 3, 18])
def test_clouds_have_no_seams_between_their_bands(scale):
    assert np.array_equal(clouds(5, (300, 900), scale)[:, :40], clouds(5, (300, 40), scale))
