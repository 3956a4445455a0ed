"""The loop that trains each network, on a GPU if there is one, and its checkpoints."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.utils.data import DataLoader, Dataset

from .layers import DEVICE
from .optimiser import Optimiser
from .synthetic.chance import Chance

_SAVE_EVERY = 1000
_WARM_UP = 100

Arrays = Sequence[NDArray[Any]]


class Run(NamedTuple):
    """The `steps` of one training, the size of each one's `batch`, and the `workers` that draw batches in advance."""

    steps: int
    batch: int
    checkpoint: Path
    workers: int = 0


class _Batches(Dataset[Arrays]):
    """Each step's batch. It has its own seed, so a resumed run sees the same ones."""

    def __init__(self, draw: Callable[[int, Chance], Arrays]) -> None:
        self._draw = draw

    def __getitem__(self, step: int) -> Arrays:
        return self._draw(step, Chance(f"step {step}"))


class _RecordedStep:
    """Takes a training step on the GPU, by replaying a CUDA graph that is recorded once for each shape of batch.

    The networks are so small that starting each kernel from Python would take several times as long as running it.
    So a step must never wait for a value from the GPU, or make a tensor from Python's own numbers.
    """

    def __init__(self, take_step: Callable[..., None]) -> None:
        torch.backends.cudnn.benchmark = True
        torch.set_float32_matmul_precision("high")
        self._take_step, self._pool = take_step, torch.cuda.graph_pool_handle()
        self._stream = torch.cuda.Stream()  # type: ignore[no-untyped-call]
        self._graphs: dict[tuple[torch.Size, ...], tuple[torch.cuda.CUDAGraph, list[Tensor]]] = {}

    def __call__(self, *batch: Tensor) -> None:
        shapes = tuple(part.shape for part in batch)
        if shapes not in self._graphs:
            self._graphs[shapes] = self._record([part.to(DEVICE) for part in batch])
        graph, inputs = self._graphs[shapes]
        for place, part in zip(inputs, batch, strict=True):
            place.copy_(part)
        graph.replay()
        # Any other way of waiting keeps a core busy, which could be making examples.
        finished = torch.cuda.Event(blocking=True)  # type: ignore[no-untyped-call]
        finished.record()
        finished.synchronize()

    def _record(self, inputs: list[Tensor]) -> tuple[torch.cuda.CUDAGraph, list[Tensor]]:
        # An ordinary step comes first, in which the libraries choose their kernels and take their memory.
        torch.cuda.synchronize()
        with torch.cuda.stream(self._stream):
            self._take_step(*inputs)
        graph = torch.cuda.CUDAGraph()
        with torch.cuda.graph(graph, self._pool, self._stream):
            self._take_step(*inputs)
        return graph, inputs


def fit(
    network: nn.Module,
    draw_batch: Callable[[int, Chance], Arrays],
    measure_loss: Callable[..., Tensor],
    rate: float,
    run: Run,
) -> None:
    """Minimise the loss of each step's batch, with a short warm-up and a linear cool-down.

    `measure_loss` is given the arrays of a batch as tensors on the device. An unfinished checkpoint is carried on.
    """
    done = load_weights(network, run.checkpoint) if run.checkpoint.exists() else 0
    network.train().to(DEVICE, memory_format=torch.channels_last)  # type: ignore[call-overload]
    optimiser, total_loss = Optimiser(network), torch.zeros((), device=DEVICE)
    torch.set_flush_denormal(True)

    def learn(*batch: Tensor) -> None:
        network.zero_grad()
        loss = measure_loss(*batch)
        torch.autograd.backward(loss)
        optimiser.step()
        total_loss.add_(loss.detach())

    take_step = _RecordedStep(learn) if DEVICE.type == "cuda" else learn
    steps, start, saved = range(done + 1, run.steps + 1), time.monotonic(), done
    batches = DataLoader(_Batches(draw_batch), batch_size=None, sampler=steps, num_workers=run.workers)
    for step, batch in zip(steps, batches, strict=True):
        torch.manual_seed(step)
        # The optimiser's momentum is not saved, so a resumed run warms up again.
        optimiser.rate.fill_(rate * min((step - done) / _WARM_UP, 1, 1.15 * (1 - step / run.steps)))
        take_step(*batch)
        if step % _SAVE_EVERY == 0 or step == run.steps:
            mean, seconds = total_loss.item() / (step - saved), time.monotonic() - start
            print(f"{run.checkpoint.stem} {step}/{run.steps}  loss {mean:.4f}  {seconds:.0f} s", flush=True)
            _save_weights(network, step, run.checkpoint)
            total_loss.zero_()
            saved = step


def _save_weights(network: nn.Module, step: int, checkpoint: Path) -> None:
    torch.save({"step": step, "weights": network.state_dict()}, checkpoint.with_suffix(".tmp"))
    checkpoint.with_suffix(".tmp").replace(checkpoint)


def load_weights(network: nn.Module, checkpoint: Path) -> int:
    """Load a checkpoint into a network, and return the step at which it was saved."""
    saved = torch.load(checkpoint, map_location="cpu")
    network.load_state_dict(saved["weights"])
    return int(saved["step"])
