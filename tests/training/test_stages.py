"""Each stage of `make models`, on a few generated examples and for a few steps."""

import importlib.util
import os
import pickle

import cv2
import numpy as np
import pytest

from models.training import boards
from models.training.manifest import Recipe
from models.training.synthetic.chance import Chance
from models.training.synthetic.hands import drawn_script

from ..support import ROOT

pytestmark = [
    pytest.mark.skipif(
        not importlib.util.find_spec("torch") and not os.environ.get("CI"), reason="the train extra is not installed"
    ),
    pytest.mark.filterwarnings("ignore::DeprecationWarning"),
]
STEPS = 2


def train_finder(checkpoint):
    from models.training import finder

    finder.train([finder.make_example(0)], STEPS, checkpoint)
    return finder


def train_reader(checkpoint):
    import torch

    from models.training import reader, reader_data

    examples = [reader_data.make_example(Chance(0), drawn_script, [], {"used": 1}, wear=0)]
    shard = checkpoint.with_name("shard.pickle")
    shard.write_bytes(pickle.dumps(examples))
    recipe = Recipe(("generated",), len(examples), 2 * STEPS, rounds=2)
    last = reader.train([shard, shard], examples, recipe, checkpoint, is_being_made=lambda: False)
    first, second, mean = (
        torch.load(path)["weights"]["together.1.weight"]
        for path in (checkpoint, checkpoint.with_stem(f"{checkpoint.stem}-round-2"), last)
    )
    assert not torch.equal(first, second) and torch.allclose(mean, (first + 2 * second) / 3, atol=1e-7)
    last.replace(checkpoint)
    return reader


def train_small(checkpoint):
    from models.training import small

    small.train(small.generate(0, drawn_script), STEPS, checkpoint)
    return small


def train_ruling(checkpoint):
    from models.training import ruling

    examples = [boards.generate_practice(Chance(0), drawn_script).store(Chance(0))]
    ruling.train(examples, examples, examples, STEPS, checkpoint)
    return ruling


def train_styles(checkpoint):
    from models.training import styles

    styles.train([styles.generate(0)], STEPS, checkpoint)
    return styles


def run_network(path, batch):
    network = cv2.dnn.readNetFromONNX(str(path))
    network.setInput(batch)
    return network.forward()


def make_input(path):
    """A random input for a network, in which an axis of any length has one that all the networks take."""
    import onnx

    axes = onnx.load(path).graph.input[0].type.tensor_type.shape.dim
    return np.random.default_rng(0).random([axis.dim_value or 65 for axis in axes], np.float32)


@pytest.mark.parametrize("train", [train_finder, train_reader, train_small, train_ruling, train_styles])
def test_a_stage_makes_a_network_that_can_stand_in_for_the_shipped_one(train, tmp_path):
    import torch

    torch.set_num_threads(1)
    name = train.__name__.removeprefix("train_")
    shipped, rebuilt = ROOT / "models" / f"{name}.onnx", tmp_path / f"{name}.onnx"
    train(tmp_path / "checkpoint.pt").publish(tmp_path / "checkpoint.pt", rebuilt)
    torch.set_flush_denormal(False)  # Training sets this for the whole process.
    batch = make_input(shipped)
    output = run_network(rebuilt, batch)
    assert output.shape == run_network(shipped, batch).shape
    assert np.isfinite(output).all() and output.std() > 0


@pytest.mark.parametrize(("side", "stride"), [(4, 1), (8, 1), (7, 2), (8, 2)])
def test_a_convolution_gives_the_same_output_as_a_matrix_product(side, stride, tmp_path):
    import onnx
    import torch

    from models.training.exporting import export
    from models.training.small_maps import multiply_small_maps

    torch.manual_seed(0)
    layer, maps, path = torch.nn.Conv2d(3, 5, 3, stride, 1), torch.randn(6, 3, side, side), tmp_path / "layer.onnx"
    export(torch.nn.Sequential(layer, torch.nn.ReLU()), maps[:2], path, {0: "count"})
    multiply_small_maps(path)
    assert "Conv" not in [node.op_type for node in onnx.load(path).graph.node]
    assert np.allclose(run_network(path, maps.numpy()), layer(maps).relu().detach().numpy(), atol=1e-5)
