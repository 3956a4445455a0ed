"""What training both networks shares: layers, the optimisation loop and the export."""

import time
from collections.abc import Callable
from pathlib import Path

import torch
from torch import Tensor, nn


def convolution(inputs: int, outputs: int, size: int = 3, stride: int = 1, dilation: int = 1) -> nn.Sequential:
    padding = dilation * (size - 1) // 2
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, size, stride, padding, dilation, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


def fit(network: nn.Module, next_loss: Callable[[], Tensor], steps: int, rate: float, checkpoint: Path) -> None:
    """Minimise `next_loss` with a short warm-up and a linear cool-down, saving the weights as it goes."""
    groups = [
        {"params": [p for p in network.parameters() if p.ndim > 1], "weight_decay": 0.04},
        {"params": [p for p in network.parameters() if p.ndim <= 1], "weight_decay": 0.0},
    ]
    optimiser = torch.optim.AdamW(groups, rate, betas=(0.9, 0.98), fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min((step + 1) / 150, 1, 1.5 * (1 - step / steps)))
    torch.set_flush_denormal(True)
    network.train()
    start, losses = time.monotonic(), []
    for step in range(1, steps + 1):
        loss = next_loss()
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(network.parameters(), 2.0)
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        if step % 200 == 0 or step == steps:
            print(f"step {step}/{steps}  loss {sum(losses) / len(losses):.4f}  {time.monotonic() - start:.0f} s", flush=True)
            losses.clear()
            torch.save(network.state_dict(), checkpoint)


def export(network: nn.Module, example: Tensor, path: Path, free_axes: dict[int, str]) -> None:
    # The older exporter keeps the weights inside the file, which OpenCV 4 needs.
    axes = {"input": free_axes, "output": free_axes}
    torch.onnx.export(
        network.eval(), (example,), path, input_names=["input"], output_names=["output"], dynamic_axes=axes, opset_version=13, dynamo=False
    )
