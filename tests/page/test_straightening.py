"""A photo's mesh is snapped onto its printed lines before the page shows it."""

import numpy as np
import pytest

from sudokulens.page.game.straightening import snap_to_lines
from sudokulens.reading.detection.mesh import Mesh
from tests.support import outside_data

from .asking import open_one


@pytest.mark.parametrize(("paper", "ink"), [(230, 30), (30, 230)])
def test_a_jittery_mesh_is_snapped_onto_the_printed_lines(paper, ink):
    picture, lines = np.full((660, 660, 3), paper, np.uint8), np.arange(60, 601, 60)
    for line in lines:
        picture[line - 1 : line + 2, 60:601] = picture[60:601, line - 1 : line + 2] = ink
    true = np.dstack(np.meshgrid(lines, lines)).astype(float)
    jittery = Mesh(true + np.random.default_rng(0).uniform(-2.5, 2.5, true.shape), (660, 660))
    error, left = (np.abs(mesh.points - true).mean() for mesh in (jittery, snap_to_lines(picture, jittery)))
    assert left < error / 2


def test_a_screenshot_with_shaded_cells_is_not_bent_by_snapping():
    picture = outside_data("photos/eval/apps/gnome-dark-clash.png").read_bytes()
    crossings = np.array(open_one(picture)["photo"]["crossings"])
    cell = np.ptp(crossings[0, :, 0]) / 9
    assert max(np.ptp(crossings[..., 0], axis=0).max(), np.ptp(crossings[..., 1], axis=1).max()) < 0.06 * cell
