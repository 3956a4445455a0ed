"""The layers and the losses that the networks share, and the device and the precision in which they compute."""

import torch
from torch import Tensor, nn

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
_HAS_BFLOAT16 = DEVICE.type == "cuda" or bool(torch.cpu.get_capabilities().get("avx512_bf16"))
FAST_TYPE = torch.bfloat16 if _HAS_BFLOAT16 else torch.float32
"""bfloat16 saves time on a processor with instructions for it, and is far slower on any other."""


def convolution(inputs: int, outputs: int, size: int = 3, stride: int = 1, dilation: int = 1) -> nn.Sequential:
    padding = dilation * (size - 1) // 2
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, size, stride, padding, dilation, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


def use_fast_type() -> torch.autocast:
    """Return a context in which layers compute in FAST_TYPE. Their weights stay in float32, as a loss must."""
    return torch.autocast(DEVICE.type, torch.bfloat16, enabled=_HAS_BFLOAT16, cache_enabled=False)


def run_in_fast_type(network: nn.Module, pictures: Tensor) -> Tensor:
    """Return a convolutional network's float32 output for a training batch."""
    with use_fast_type():
        output: Tensor = network(pictures.contiguous(memory_format=torch.channels_last))
    return output.float()


def measure_set_loss(logits: Tensor, allowed: Tensor) -> Tensor:
    """Return the cross-entropy along axis 1, where any class that is `allowed` counts as right."""
    return logits.logsumexp(1) - logits.masked_fill(~allowed, -1e4).logsumexp(1)


def measure_flag_loss(logits: Tensor, flags: Tensor) -> Tensor:
    """Return the binary cross-entropy for flags of 0 or 1. A negative flag is unknown, and costs nothing."""
    losses = nn.functional.binary_cross_entropy_with_logits(logits, flags.clamp(min=0).float(), reduction="none")
    return losses * (flags >= 0)
