"""What training the networks shares: layers and the optimisation loop."""

import time
from collections.abc import Callable
from pathlib import Path

import torch
from torch import Tensor, nn

from .synthetic.chance import Chance

_DECAY = 0.05
_SAVE_EVERY = 500
_NARROWEST_HIDDEN_LAYER = 24
FAST_TYPE = torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32
"""bfloat16 saves about a third of the time on a processor with instructions for it, and is far slower on any other."""


def convolution(inputs: int, outputs: int, size: int = 3, stride: int = 1, dilation: int = 1) -> nn.Sequential:
    padding = dilation * (size - 1) // 2
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, size, stride, padding, dilation, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


def use_fast_type() -> torch.autocast:
    """Return a context in which layers compute in FAST_TYPE. Their weights stay in float32, as a loss must."""
    return torch.autocast("cpu", torch.bfloat16, enabled=torch.bfloat16 == FAST_TYPE)


def run_in_fast_type(network: nn.Module, pictures: Tensor) -> Tensor:
    """Return a convolutional network's float32 output for a training batch."""
    with use_fast_type():
        output: Tensor = network(pictures.contiguous(memory_format=torch.channels_last))
    return output.float()


class _Muon:
    """Momentum with each layer's update made orthogonal (Jordan et al., 2024), which needs far fewer steps than Adam.

    PyTorch's own takes no convolutions, and always computes in bfloat16.
    """

    _MOMENTUM = 0.93
    _NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)

    def __init__(self, weights: list[nn.Parameter], precision: torch.dtype) -> None:
        self._precision = precision
        self._velocities = [(weight, torch.zeros_like(weight)) for weight in weights]

    def step(self, rate: float) -> None:
        for weight, velocity in self._velocities:
            assert weight.grad is not None
            velocity.lerp_(weight.grad, 1 - self._MOMENTUM)
            update = self._orthogonal(weight.grad.lerp(velocity, self._MOMENTUM).flatten(1))
            # The factor gives the update the size that Adam's would have, so that one rate serves both.
            weight.data.mul_(1 - rate * _DECAY).sub_(
                update.view(weight.shape), alpha=rate * 0.2 * max(update.shape) ** 0.5
            )

    def _orthogonal(self, matrix: Tensor) -> Tensor:
        if matrix.shape[0] > matrix.shape[1]:
            return self._orthogonal(matrix.T).T
        a, b, c = self._NEWTON_SCHULZ
        matrix = (matrix / (matrix.square().sum().sqrt() + 1e-7)).to(self._precision)
        for _ in range(5):
            gram = matrix @ matrix.T
            matrix = torch.addmm(matrix, b * gram + c * gram @ gram, matrix, beta=a)
        return matrix.float()


def fit(
    network: nn.Module,
    measure_loss: Callable[[int, Chance], Tensor],
    steps: int,
    rate: float,
    checkpoint: Path,
    precision: torch.dtype = torch.float32,
) -> None:
    """Minimise the loss of each step's batch, with a short warm-up and a linear cool-down.

    An unfinished checkpoint is carried on. Each step has its own seed, so a resumed run sees the same batches.
    `precision` is the type in which updates are made orthogonal, which takes a large network much of its time.
    """
    layers = {p: p.ndim > 1 and len(p) >= _NARROWEST_HIDDEN_LAYER for p in network.parameters()}
    muon = _Muon([p for p, hidden in layers.items() if hidden], precision)
    adam = torch.optim.Adam([p for p, hidden in layers.items() if not hidden], rate, betas=(0.9, 0.98), fused=True)
    done = load_weights(network, checkpoint) if checkpoint.exists() else 0
    torch.set_flush_denormal(True)
    network.train()
    start, losses = time.monotonic(), []
    for step in range(done + 1, steps + 1):
        torch.default_generator.manual_seed(step)
        loss = measure_loss(step, Chance(f"{checkpoint.stem} {step}"))
        network.zero_grad()
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(network.parameters(), 2.0)
        # The optimisers' momentum is not saved, so a resumed run warms up again.
        adam.param_groups[0]["lr"] = rate * min((step - done) / 100, 1, 1.15 * (1 - step / steps))
        adam.step()
        muon.step(adam.param_groups[0]["lr"])
        losses.append(loss.item())
        if step % _SAVE_EVERY == 0 or step == steps:
            seconds = time.monotonic() - start
            print(
                f"{checkpoint.stem} {step}/{steps}  loss {sum(losses) / len(losses):.4f}  {seconds:.0f} s", flush=True
            )
            losses.clear()
            torch.save({"step": step, "weights": network.state_dict()}, checkpoint.with_suffix(".tmp"))
            checkpoint.with_suffix(".tmp").replace(checkpoint)


def load_weights(network: nn.Module, checkpoint: Path) -> int:
    """Load a checkpoint into a network, and return the step at which it was saved."""
    saved = torch.load(checkpoint)
    network.load_state_dict(saved["weights"])
    return int(saved["step"])


def average_checkpoints(shares: dict[Path, float], mean: Path) -> None:
    """Save the weighted mean of some checkpoints of one run. Its step is that of the last."""
    saved = [torch.load(path) for path in shares]
    weights = {
        name: sum(share * each["weights"][name] for share, each in zip(shares.values(), saved, strict=True))
        for name in saved[-1]["weights"]
    }
    torch.save({"step": saved[-1]["step"], "weights": weights}, mean)


def measure_set_loss(logits: Tensor, allowed: Tensor) -> Tensor:
    """Return the cross-entropy along axis 1, where any class that is `allowed` counts as right."""
    return logits.logsumexp(1) - logits.masked_fill(~allowed, -1e4).logsumexp(1)


def measure_flag_loss(logits: Tensor, flags: Tensor) -> Tensor:
    """Return the binary cross-entropy for flags of 0 or 1. A negative flag is unknown, and costs nothing."""
    return nn.functional.binary_cross_entropy_with_logits(logits, flags.clamp(min=0).float(), reduction="none") * (
        flags >= 0
    )


def use_channels_last(network: nn.Module) -> None:
    """Lay a network's weights out in the order that is fastest on a CPU."""
    network.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
