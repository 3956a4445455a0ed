"""Updates a network's weights from their gradients."""

import torch
from torch import Tensor, nn

from .layers import DEVICE, FAST_TYPE

_DECAY, _MOMENTUM = 0.05, 0.93
_NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)
_NARROWEST_HIDDEN_LAYER = 24
_LONGEST_GRADIENT = 2.0


class Optimiser:
    """Muon for the hidden layers, and Adam for the rest. Whoever trains fills in `rate` before each step.

    Muon is momentum with each layer's update made orthogonal (Jordan et al., 2024), which needs far fewer steps than
    Adam. PyTorch's own takes no convolutions, and always computes in bfloat16.
    """

    def __init__(self, network: nn.Module) -> None:
        self.rate = torch.zeros((), device=DEVICE)
        self._weights = list(network.parameters())
        self._hidden = [(weight, torch.zeros_like(weight)) for weight in self._weights if _is_hidden(weight)]
        others = [weight for weight in self._weights if not _is_hidden(weight)]
        self._adam = torch.optim.Adam(others, self.rate, (0.9, 0.98), fused=True, capturable=DEVICE.type == "cuda")

    @torch.no_grad()
    def step(self) -> None:
        """Move each weight against its gradient."""
        nn.utils.clip_grad_norm_(self._weights, _LONGEST_GRADIENT)
        self._adam.step()
        kept = 1 - self.rate * _DECAY
        for weight, velocity in self._hidden:
            assert weight.grad is not None
            velocity.lerp_(weight.grad, 1 - _MOMENTUM)
            update = _make_orthogonal(weight.grad.lerp(velocity, _MOMENTUM).flatten(1))
            # The factor gives the update the size that Adam's would have, so that one rate serves both.
            factor = 0.2 * max(update.shape) ** 0.5
            weight.mul_(kept).addcmul_(update.reshape(weight.shape), self.rate, value=-factor)


def _is_hidden(weight: Tensor) -> bool:
    return weight.ndim > 1 and len(weight) >= _NARROWEST_HIDDEN_LAYER


def _make_orthogonal(matrix: Tensor) -> Tensor:
    if matrix.shape[0] > matrix.shape[1]:
        return _make_orthogonal(matrix.T).T
    a, b, c = _NEWTON_SCHULZ
    matrix = (matrix / (torch.linalg.vector_norm(matrix) + 1e-7)).to(FAST_TYPE)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(gram, gram, gram, beta=b, alpha=c), matrix, beta=a)
    return matrix.float()
