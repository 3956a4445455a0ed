"""A trained network -> an ONNX file that OpenCV runs well."""

from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn


def export(network: nn.Module, example: Tensor, path: Path, free_axes: dict[int, str]) -> None:
    """Write a network whose input may have any length along `free_axes`, as may its output."""
    # The older exporter keeps the weights inside the file, which OpenCV 4 needs.
    axes = {"input": free_axes, "output": free_axes}
    torch.onnx.export(
        network.eval(),
        (example,),
        path,
        input_names=["input"],
        output_names=["output"],
        dynamic_axes=axes,
        opset_version=13,
        dynamo=False,
    )


def fold_first_layer(path: Path) -> None:
    """Rewrite a first 4x4 convolution of stride 2 as the equal 2x2 one on `sudokulens.network.fold_pixels` input."""
    model = onnx.load(path)
    layer = next(node for node in model.graph.node if node.op_type == "Conv")
    stored = next(tensor for tensor in model.graph.initializer if tensor.name == layer.input[1])
    weights = numpy_helper.to_array(stored)
    outputs, inputs = weights.shape[:2]
    weights = weights.reshape(outputs, inputs, 2, 2, 2, 2).transpose(0, 1, 3, 5, 2, 4)
    stored.CopyFrom(numpy_helper.from_array(weights.reshape(outputs, 4 * inputs, 2, 2), stored.name))
    del layer.attribute[:]
    layer.attribute.append(helper.make_attribute("kernel_shape", [2, 2]))
    _, channels, *sides = model.graph.input[0].type.tensor_type.shape.dim
    channels.dim_value *= 4
    for side in (side for side in sides if side.dim_value):
        side.dim_value = side.dim_value // 2 + 1
    onnx.save(model, path)


def widen_layers(path: Path) -> None:
    """Add channels of zeros to every hidden layer, up to a multiple of 16, which leaves the output as it was.

    OpenCV then convolves small maps twice as fast. On large maps, the extra channels cost more than they save.
    """
    model = onnx.load(path)
    layers = [node for node in model.graph.node if node.op_type == "Conv"]
    first, last = layers[0].input[1:], layers[-1].input[1:]
    filters = {layer.input[1] for layer in layers}
    for stored in model.graph.initializer:
        values = numpy_helper.to_array(stored)
        # A filter's axes begin with its outputs and its inputs. A map that is added to a layer has channels second.
        has_hidden_outputs = (stored.name in filters or values.ndim == 1) and stored.name not in last
        has_hidden_inputs = values.ndim == 4 and stored.name not in first
        padding = [(0, 0)] * values.ndim
        for axis in np.flatnonzero([has_hidden_outputs, has_hidden_inputs]):
            padding[axis] = (0, -values.shape[axis] % 16)
        stored.CopyFrom(numpy_helper.from_array(np.pad(values, padding), stored.name))
    onnx.save(model, path)
