"""The seeds that a vector's `reset` takes."""

from collections.abc import Sequence

import numpy as np


def one_each(seed: int | Sequence[int | None] | None, count: int) -> Sequence[int | None]:
    if seed is None:
        return [None] * count
    if isinstance(seed, int | np.integer):
        return range(seed, seed + count)
    if len(seed) != count:
        raise ValueError(f"{count} dungeons need as many seeds, not {len(seed)}")
    return seed
