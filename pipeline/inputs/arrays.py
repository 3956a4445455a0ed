"""Names for the arrays that the image stages pass around. Importing them does not load NumPy."""

from typing import TYPE_CHECKING, Any, TypeAlias

if TYPE_CHECKING:
    from numpy.typing import NDArray

# OpenCV's type stubs do not track dtypes, so these say by name what the checker cannot.
Pixels: TypeAlias = "NDArray[Any]"
"""A uint8 picture: (height, width, 3) in BGR order, or (height, width) where a docstring says grey."""
Floats: TypeAlias = "NDArray[Any]"
"""An array of float32 or float64. Points are (x, y), with pixel centres at whole numbers."""
Ints: TypeAlias = "NDArray[Any]"
Flags: TypeAlias = "NDArray[Any]"
