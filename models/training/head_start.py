"""Starts a network from the weights of an earlier release, which saves hours of learning plain digits."""

import subprocess

import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn
from torch.nn import functional

RELEASE = "58683c7"
"""The commit whose weights training starts from. Its own `make models` trained them from nothing."""
_WEIGHT_SIZE = 0.11
"""The root mean square at which the optimiser keeps a convolution's weights. Its steps are sized for that."""


def start_from_release(network: nn.Module, name: str, convolutions: nn.Sequential, inputs: Tensor) -> None:
    """Copy the released network's convolutions, and each other layer that has kept its name and shape.

    `inputs` is a typical batch, from which the normalisation after each convolution is set.
    """
    saved = subprocess.run(["git", "show", f"{RELEASE}:models/{name}.onnx"], capture_output=True, check=True).stdout
    graph = onnx.load_from_string(saved).graph
    released = {tensor.name: torch.tensor(numpy_helper.to_array(tensor)) for tensor in graph.initializer}
    with torch.no_grad():
        for key, parameter in network.named_parameters():
            if key in released and released[key].shape == parameter.shape:
                parameter.copy_(released[key])
        for node, block in zip((node for node in graph.node if node.op_type == "Conv"), convolutions, strict=False):
            assert isinstance(block, nn.Sequential)
            _copy_convolution(block, released[node.input[1]], released[node.input[2]], inputs)
            inputs = block(inputs)


def _copy_convolution(block: nn.Sequential, weights: Tensor, biases: Tensor, inputs: Tensor) -> None:
    """Split a published convolution, which has its normalisation merged in, into the two layers again."""
    layer, norm = block[0], block[1]
    assert isinstance(layer, nn.Conv2d) and isinstance(norm, nn.BatchNorm2d)
    if weights.shape[2] == 2:  # This undoes `fold_first_layer`.
        weights = (
            weights.reshape(len(weights), -1, 2, 2, 2, 2).permute(0, 1, 4, 2, 5, 3).reshape(len(weights), -1, 4, 4)
        )
    # An input channel that the release did not have starts with no influence.
    weights = functional.pad(weights, (0, 0, 0, 0, 0, layer.in_channels - weights.shape[1]))
    layer.weight.copy_(weights)
    outputs = layer(inputs)
    norm.weight.copy_(outputs.std(dim=(0, 2, 3)))
    norm.bias.copy_(outputs.mean(dim=(0, 2, 3)) + biases)
    layer.weight.mul_(_WEIGHT_SIZE / (weights.square().mean(dim=(1, 2, 3), keepdim=True).sqrt() + 1e-8))
