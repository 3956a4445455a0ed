"""Rewrites the convolutions that give small maps as equal matrix products, which OpenCV 5 runs faster.

ONNX Runtime gains too, but OpenCV 4 loses. On a larger map, rearranging the pixels costs what the products save.
"""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

_TILE, _FILTER_SIDE = 4, 3
_POINTS = (0, 1, -1, 0.5, -2)
"""Winograd's method evaluates polynomials at these and at infinity. They keep rounding errors small."""


def multiply_small_maps(path: Path) -> None:
    """Rewrite each padded 3x3 convolution of a network that gives a 4x4 map, or keeps an 8x8 one."""
    model = onnx.load(path)
    inferred = onnx.shape_inference.infer_shapes(model).graph
    maps = (*inferred.input, *inferred.value_info, *inferred.output)
    shapes = {each.name: each.type.tensor_type.shape.dim for each in maps}
    nodes = []
    for node in model.graph.node:
        before = after = 0
        if node.op_type == "Conv":
            before, after = (shapes[name][-1].dim_value for name in (node.input[0], node.output[0]))
        if before == after and after in (_TILE, 2 * _TILE):
            nodes += _multiply_transforms(_Replacement(model.graph, node), before)
        elif after == _TILE:
            nodes += _multiply_windows(_Replacement(model.graph, node), before)
        else:
            nodes.append(node)
    del model.graph.node[:]
    model.graph.node.extend(nodes)
    onnx.save(model, path)


class _Replacement:
    """The nodes that are to take a convolution's place. Its filters and biases are taken out of the graph."""

    def __init__(self, graph: onnx.GraphProto, layer: onnx.NodeProto) -> None:
        self._graph, self.layer = graph, layer
        self._nodes: list[onnx.NodeProto] = []
        self.filters, self.biases = map(self._take_out, layer.input[1:])

    def add(self, operation: str, *operands: str | list[int] | NDArray[Any], **attributes: Any) -> str:
        """Add a node, and return the name of its output. An operand is such a name, or else a constant."""
        name = f"{self.layer.name}/step-{len(self._nodes)}"
        inputs = []
        for place, operand in enumerate(operands):
            if isinstance(operand, str):
                inputs.append(operand)
                continue
            values = np.array(operand, np.int64 if isinstance(operand, list) else np.float32)
            inputs.append(f"{name}/constant-{place}")
            self._graph.initializer.append(numpy_helper.from_array(values, inputs[-1]))
        self._nodes.append(helper.make_node(operation, inputs, [name], name, **attributes))
        return name

    def finish(self) -> list[onnx.NodeProto]:
        """Return the nodes, of which the last gives the convolution's output."""
        self._nodes[-1].output[0] = self.layer.output[0]
        return self._nodes

    def _take_out(self, name: str) -> NDArray[Any]:
        stored = next(tensor for tensor in self._graph.initializer if tensor.name == name)
        self._graph.initializer.remove(stored)
        return numpy_helper.to_array(stored)


def _multiply_windows(replacement: _Replacement, side: int) -> list[onnx.NodeProto]:
    """Copy every window of a square map into a row, and multiply all the rows by the filters at once."""
    add, (outputs, inputs) = replacement.add, replacement.filters.shape[:2]
    # The pixels are numbered in reading order. One more, which is all zeros, stands for the padding.
    numbers = np.pad(np.arange(side * side).reshape(side, side), 1, constant_values=side * side)
    stride = helper.get_node_attr_value(replacement.layer, "strides")[0]
    windows = np.lib.stride_tricks.sliding_window_view(numbers, (_FILTER_SIDE, _FILTER_SIDE))[::stride, ::stride]
    filters = replacement.filters.transpose(0, 2, 3, 1).reshape(outputs, -1)

    pixels = add("Transpose", add("Reshape", replacement.layer.input[0], [-1, inputs, side * side]), perm=[0, 2, 1])
    pixels = add("Gather", add("Pad", pixels, [0, 0, 0, 0, 1, 0]), windows.ravel().tolist(), axis=1)
    rows = add("Gemm", add("Reshape", pixels, [-1, filters.shape[1]]), filters, replacement.biases, transB=1)
    maps = add("Transpose", add("Reshape", rows, [-1, _TILE**2, outputs]), perm=[0, 2, 1])
    add("Reshape", maps, [-1, outputs, _TILE, _TILE])
    return replacement.finish()


def _multiply_transforms(replacement: _Replacement, side: int) -> list[onnx.NodeProto]:
    """Convolve a square map by Winograd's method (Lavin and Gray, 2016), with 36 products a tile in place of 144.

    The filters are transformed within the network, since they would take many times the room in its file.
    """
    add, (outputs, inputs) = replacement.add, replacement.filters.shape[:2]
    # Each matrix transforms one axis, for all its tiles at once. The padding is all zeros, so it needs no column.
    starts, padded_tile = range(0, side, _TILE), _TILE + _FILTER_SIDE - 1
    interpolation = np.linalg.inv(_tabulate_powers(padded_tile)).T
    of_pixels = np.vstack([interpolation @ np.eye(padded_tile, side, start - 1) for start in starts])
    of_filters = np.vstack([_tabulate_powers(_FILTER_SIDE) for _ in starts])
    back = np.vstack([_tabulate_powers(_TILE) @ np.eye(_TILE, side, start) for start in starts]).T
    points = len(of_pixels) ** 2

    def transform_both_axes(matrix: NDArray[Any], maps: str) -> str:
        after, before = matrix.shape
        maps = add("MatMul", matrix, add("Reshape", maps, [before, -1]))
        return add("MatMul", matrix, add("Reshape", maps, [after, before, -1]))

    taps = replacement.filters.transpose(2, 3, 1, 0).reshape(_FILTER_SIDE**2, -1)
    filters = add("Reshape", add("MatMul", np.kron(of_filters, of_filters), taps), [points, inputs, outputs])
    # The maps lie as (row, column, cell, channel) from here until they are transposed again.
    maps = add("Transpose", add("Reshape", replacement.layer.input[0], [-1, side * side]), perm=[1, 0])
    maps = add("Reshape", transform_both_axes(of_pixels, maps), [points, -1, inputs])
    maps = add("Reshape", transform_both_axes(back, add("MatMul", maps, filters)), [-1, outputs])
    maps = add("Reshape", add("Add", maps, replacement.biases), [side * side, -1])
    add("Reshape", add("Transpose", maps, perm=[1, 0]), [-1, outputs, side, side])
    return replacement.finish()


def _tabulate_powers(count: int) -> NDArray[Any]:
    """Return the matrix that evaluates a polynomial of so many coefficients at the points, and then at infinity."""
    return np.vstack([np.vander(_POINTS, count, increasing=True), np.eye(count)[-1]])
