"""A trained network -> an ONNX file that OpenCV runs well."""

from pathlib import Path

import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn


def export(network: nn.Module, example: Tensor, path: Path, free_axes: dict[int, str], opset: int = 13) -> None:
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
        opset_version=opset,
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
