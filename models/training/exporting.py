"""A trained network -> an ONNX file that OpenCV runs well."""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn

_MAX_MULTIPLIED_SIDE = 4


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


def multiply_small_maps(path: Path) -> None:
    """Rewrite each padded 3x3 convolution that gives a small map as the equal matrix product over all its windows.

    OpenCV 5 runs that twice as fast, and ONNX Runtime a little faster, though OpenCV 4 is slower. On a larger map,
    copying the windows takes much memory and saves little.
    """
    model = onnx.load(path)
    inferred = onnx.shape_inference.infer_shapes(model).graph
    maps = (*inferred.input, *inferred.value_info, *inferred.output)
    sides = {each.name: each.type.tensor_type.shape.dim for each in maps}
    nodes = []
    for node in model.graph.node:
        if node.op_type == "Conv" and sides[node.output[0]][-1].dim_value <= _MAX_MULTIPLIED_SIDE:
            nodes += _multiply_windows(model.graph, node, sides[node.input[0]][-1].dim_value)
        else:
            nodes.append(node)
    del model.graph.node[:]
    model.graph.node.extend(nodes)
    onnx.save(model, path)


def _multiply_windows(graph: onnx.GraphProto, layer: onnx.NodeProto, side: int) -> list[onnx.NodeProto]:
    """Return the nodes that replace a convolution of square maps. Its filters are rearranged in the graph to suit."""
    stored = next(tensor for tensor in graph.initializer if tensor.name == layer.input[1])
    filters = numpy_helper.to_array(stored)
    outputs, inputs, size = filters.shape[:3]
    stored.CopyFrom(numpy_helper.from_array(filters.transpose(0, 2, 3, 1).reshape(outputs, -1), stored.name))
    # The pixels are numbered in reading order. One more, which is all zeros, stands for the padding.
    numbers = np.pad(np.arange(side * side).reshape(side, side), size // 2, constant_values=side * side)
    stride = helper.get_node_attr_value(layer, "strides")[0]
    windows = np.lib.stride_tricks.sliding_window_view(numbers, (size, size))[::stride, ::stride]
    nodes: list[onnx.NodeProto] = []

    def store(values: list[int]) -> str:
        name = f"{layer.name}/constant-{len(nodes)}"
        graph.initializer.append(numpy_helper.from_array(np.array(values, np.int64), name))
        return name

    def add(operation: str, *operands: str, **attributes: Any) -> None:
        source, name = nodes[-1].output[0] if nodes else layer.input[0], f"{layer.name}/step-{len(nodes)}"
        nodes.append(helper.make_node(operation, [source, *operands], [name], name, **attributes))

    add("Reshape", store([-1, inputs, side * side]))
    add("Transpose", perm=[0, 2, 1])
    add("Pad", store([0, 0, 0, 0, 1, 0]))
    add("Gather", store(windows.ravel().tolist()), axis=1)
    add("Reshape", store([-1, size * size * inputs]))
    add("Gemm", *layer.input[1:], transB=1)
    add("Reshape", store([-1, len(windows) ** 2, outputs]))
    add("Transpose", perm=[0, 2, 1])
    add("Reshape", store([-1, outputs, len(windows), len(windows)]))
    nodes[-1].output[0] = layer.output[0]
    return nodes
