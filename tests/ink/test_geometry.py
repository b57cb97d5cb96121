import numpy as np
import pytest

from edge.ink.geometry import quantile


@pytest.mark.parametrize("count", [1, 2, 7, 8])
@pytest.mark.parametrize("share", [0, 0.5, 0.8, 1])
def test_quantile_agrees_with_numpy(count, share):
    values = np.random.default_rng(count).normal(size=count)

    assert quantile(values, share) == pytest.approx(np.quantile(values, share))
