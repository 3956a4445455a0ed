"""Trains the network that reads a grid's cells."""

from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from sudokulens.reading.recognition.evidence import CellClass
from sudokulens.reading.recognition.symbols import DIGITS, SYMBOLS

from .exporting import export, multiply_small_maps
from .fitting import Run, fit, load_weights
from .layers import DEVICE, measure_flag_loss, measure_set_loss, use_fast_type
from .reader_batches import GRIDS_IN_A_GROUP, Batch, Store
from .reader_network import INPUTS, OUTPUTS, Reader, fold_pixels

_GIVING_UP_WEIGHT = 0.15
"""A cell with ink in the way may be called unclear. That asks a question, so it costs this share of an error."""
_TEACHERS_WEIGHT, _SOFTENING = 0.6, 2.0
"""The teacher's opinions count for this share beside the labels. Both networks' logits are divided by the second
number before they are compared, so that the reader also learns which unlikely readings are the least so."""


def make_networks(teacher_scale: int) -> nn.ModuleList:
    """Return the reader, followed by its teacher if that has a scale."""
    if not teacher_scale:
        return nn.ModuleList([Reader(dropout=0.1)])
    return nn.ModuleList([Reader(), Reader(teacher_scale, dropout=0.15)])


def train(store: Store, teacher_scale: int, run: Run) -> None:
    """Train the reader beside a wider teacher, which is too slow to ship. The reader learns its opinions as well."""
    networks = make_networks(teacher_scale)

    def measure_batch_loss(drawn: Tensor, may_expect: Tensor, ranks: Tensor) -> Tensor:
        batch = store.gather(drawn, may_expect, ranks)
        inputs = fold_pixels(batch.wide), fold_pixels(batch.close_ups), batch.measurements, batch.expects_any_symbol
        losses, opinions = [], []
        for network in networks:
            assert isinstance(network, Reader)
            with use_fast_type():
                alone, together, shapes = (output.float() for output in network.read(*inputs, batch.grids))
            # Scoring each cell alone as well keeps the comparison from becoming a crutch.
            labelled = 0.4 * _measure_label_loss(alone, batch) + _measure_label_loss(together, batch)
            losses.append(labelled + 0.08 * _measure_shape_loss(shapes, batch))
            opinions.append(together)
        if len(networks) == 1:
            return losses[0]
        taught = _measure_disagreement(opinions[0], opinions[1].detach(), batch)
        return (1 - _TEACHERS_WEIGHT) * losses[0] + _TEACHERS_WEIGHT * taught + losses[1]

    fit(networks, store.draw, measure_batch_loss, 3e-3, run)


def _split_logits(logits: Tensor, batch: Batch) -> tuple[Tensor, Tensor, Tensor, Tensor]:
    """Return the logits of each of OUTPUTS. Symbols that are not expected are ruled out."""
    classes, digits, turns, screen = torch.split(logits, OUTPUTS, dim=1)
    is_ruled_out = (batch.expects_any_symbol == 0) & (torch.arange(len(SYMBOLS), device=DEVICE) >= len(DIGITS))
    return classes, digits.masked_fill(is_ruled_out, -1e4), turns, screen


def _weigh_losses(class_losses: Tensor, digit_losses: Tensor, batch: Batch) -> Tensor:
    """Return each cell's loss. Little is asked of a board that lies turned, since it is read again upright."""
    is_upright = batch.turns == 0
    return 1.2 * class_losses * (0.2 + 0.8 * is_upright) + 1.5 * digit_losses * is_upright * (batch.digits > 0)


def _measure_label_loss(logits: Tensor, batch: Batch) -> Tensor:
    classes, digits, turns, screen = _split_logits(logits, batch)
    digit_losses = functional.cross_entropy(digits, (batch.digits - 1).clamp(min=0), reduction="none")
    class_losses = (1 - _GIVING_UP_WEIGHT) * measure_set_loss(classes, batch.classes)
    class_losses += _GIVING_UP_WEIGHT * measure_set_loss(classes, _prefer_readings(batch.classes))
    losses = _weigh_losses(class_losses, digit_losses, batch)
    losses += 0.2 * functional.cross_entropy(turns, batch.turns, reduction="none") * (batch.digits > 0)
    return (losses + 0.1 * measure_flag_loss(screen[:, 0], batch.screen)).mean()


def _measure_disagreement(logits: Tensor, teachers: Tensor, batch: Batch) -> Tensor:
    """Return the Kullback-Leibler divergence of the reader's classes and symbols from its teacher's."""
    divergences = []
    for own, wanted in zip(_split_logits(logits, batch)[:2], _split_logits(teachers, batch)[:2], strict=True):
        own, wanted = (functional.log_softmax(each / _SOFTENING, dim=1) for each in (own, wanted))
        divergences.append(_SOFTENING**2 * (wanted.exp() * (wanted - own)).sum(dim=1))
    return _weigh_losses(divergences[0], divergences[1], batch).mean()


def _prefer_readings(allowed: Tensor) -> Tensor:
    """Return the allowed classes without "unclear", in each cell that is in view and may be read as what it holds."""
    has_reading = allowed[:, : CellClass.HIDDEN].any(dim=1)
    may_be_unreadable = allowed[:, CellClass.HIDDEN] | allowed[:, CellClass.FOREIGN]
    preferred = allowed.clone()
    preferred[:, CellClass.UNCLEAR] &= ~has_reading | may_be_unreadable
    return preferred


def _measure_shape_loss(shapes: Tensor, batch: Batch) -> Tensor:
    """Ask each entry to pick out, from all in its group of grids, another of the same digit by the same writer."""
    groups = batch.grids // GRIDS_IN_A_GROUP
    is_entry = (batch.classes[:, CellClass.HANDWRITING] & (batch.digits > 0)).reshape(groups, -1)
    writers = torch.arange(batch.grids, device=DEVICE)[:, None]
    names = (writers * (len(SYMBOLS) + 1) + batch.digits.reshape(batch.grids, -1)).reshape(groups, -1)
    unit = functional.normalize(shapes).reshape(*names.shape, -1)
    is_rival = is_entry[:, None] & ~torch.eye(names.shape[1], dtype=torch.bool, device=DEVICE)
    is_partner = ((names[:, :, None] == names[:, None]) & is_rival & is_entry[:, :, None]).flatten(0, 1)
    likeness = (10 * unit @ unit.transpose(1, 2)).masked_fill(~is_rival, -1e4).flatten(0, 1)
    return (measure_set_loss(likeness, is_partner) * is_partner.any(dim=1)).mean()


def publish(checkpoint: Path, teacher_scale: int, path: Path) -> None:
    networks = make_networks(teacher_scale)
    load_weights(networks, checkpoint)
    # OpenCV 4 takes a free number of cells only from an input with at least three axes.
    export(networks[0], torch.zeros(5, 1, sum(INPUTS)), path, {0: "count"})
    multiply_small_maps(path)
