"""Checks on a mesh that share no code with its maker."""

import numpy as np


def surface(vertices, triangles, heights):
    """The mesh's height over every grid point; NaN where no triangle covers it."""
    result, corners = np.full(heights.shape, np.nan), vertices[triangles].astype(np.int64)
    sides = np.ptp(corners, axis=1).max(axis=1)
    for side in np.unique(sides):
        some = corners[sides == side]
        points = some.min(axis=1)[:, None] + np.indices((side + 1, side + 1)).reshape(2, -1).T
        a, b, c = (some[:, None, corner] - points for corner in range(3))
        weights = np.stack([cross(b, c), cross(c, a), cross(a, b)], axis=-1)
        weights = weights / weights.sum(axis=-1, keepdims=True)
        values = (weights * heights[some[..., 1], some[..., 0]][:, None]).sum(axis=-1)
        inside = (weights >= 0).all(axis=-1)
        result[points[inside][:, 1], points[inside][:, 0]] = values[inside]
    return result


def cross(a, b):
    return a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]


def check_mesh(vertices, triangles, heights, error):
    """It covers the grid once, faces up, is open only at its rim, and keeps to its error."""
    rows, columns = heights.shape
    a, b, c = vertices[triangles].astype(np.int64).transpose(1, 0, 2)
    areas = cross(c - a, b - a)
    assert (areas > 0).all() and areas.sum() == 2 * (rows - 1) * (columns - 1)
    starts, ends = triangles.ravel().astype(np.int64), np.roll(triangles, -1, 1).ravel().astype(np.int64)
    edges = starts * len(vertices) + ends
    assert len(np.unique(edges)) == len(edges) and len(np.unique(starts)) == len(vertices)
    lone = ~np.isin(ends * len(vertices) + starts, edges)
    middles = (vertices[starts[lone]] + vertices[ends[lone]]) / 2
    assert ((middles == 0) | (middles == (columns - 1, rows - 1))).any(axis=1).all()
    assert np.abs(surface(vertices, triangles, heights) - heights).max() <= error + 1e-5
