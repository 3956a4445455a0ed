"""Uneven light on a photo. Training has shadows too, but only glare that hides what it falls on."""

import numpy as np

from models.training.synthetic import camera
from models.training.synthetic.chance import Chance
from sudokulens.inputs.arrays import Pixels
from sudokulens.reading.detection.mesh import Mesh


def cast_shadow(chance: Chance, photo: Pixels, mesh: Mesh) -> Pixels:
    """Return the photo under the shadow of a hand or a phone, which takes 40% to 70% of the light."""
    return camera.noisy(chance, camera.shadowed(chance, photo, chance.uniform(0.4, 0.7)), 2)


def add_haze(chance: Chance, photo: Pixels, mesh: Mesh) -> Pixels:
    """Return the photo with a lamp's soft reflection on a few cells, through which they can still be read."""
    places = np.dstack(np.meshgrid(np.arange(photo.shape[1]), np.arange(photo.shape[0])))
    distances = np.linalg.norm(places - mesh.centres[chance.randrange(len(mesh.centres))], axis=2) / mesh.cell_size
    haze = chance.uniform(0.5, 0.8) * np.exp(-0.5 * (distances / chance.uniform(1.5, 3)) ** 2)[..., None]
    return np.asarray(photo * (1 - haze) + 250 * haze, np.uint8)


LIGHTS = {"shadow": cast_shadow, "haze": add_haze}
