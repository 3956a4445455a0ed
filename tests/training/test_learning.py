"""What the stages share: the training loop, the reader's store of grids, and the cache of examples."""

import os

import numpy as np
import pytest

if not os.environ.get("CI"):
    pytest.importorskip("torch", reason="the train extra is not installed")

import torch

from models.training import reader_data, reader_network
from models.training.datasets import Cache
from models.training.fitting import Run, fit
from models.training.layers import DEVICE
from models.training.reader_batches import Store
from models.training.synthetic.chance import Chance
from models.training.synthetic.hands import drawn_script
from sudokulens.reading.network import fold_pixels
from sudokulens.reading.recognition.evidence import CellClass

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")


def fit_sum(run):
    """Teach a small network to add four numbers. Return its error, and the steps for which it drew a batch."""
    torch.set_num_threads(1)
    network = torch.nn.Sequential(torch.nn.Linear(4, 32), torch.nn.ReLU(), torch.nn.Linear(32, 1))
    drawn = []

    def draw_batch(step, chance):
        drawn.append(step)
        return [chance.arrays.random((run.batch, 4), np.float32)]

    def measure_loss(numbers):
        return (network(numbers)[:, 0] - numbers.sum(dim=1)).square().mean()

    fit(network, draw_batch, measure_loss, 0.03, run)
    torch.set_flush_denormal(False)  # Training sets this for the whole process.
    network.cpu()
    return measure_loss(torch.rand(100, 4)).item(), drawn


def test_training_learns_and_carries_on_from_its_checkpoint(tmp_path):
    run = Run(steps=200, batch=16, checkpoint=tmp_path / "sum.pt")
    error, drawn = fit_sum(run)
    assert error < 0.02 and drawn == list(range(1, 201))
    error, drawn = fit_sum(run._replace(steps=203))
    assert error < 0.02 and drawn == [201, 202, 203]


def test_training_folds_pixels_as_the_product_does():
    pictures = np.random.default_rng(0).integers(0, 100, (2, 3, 6, 8)).astype(np.float32)
    assert np.array_equal(reader_network.fold_pixels(torch.from_numpy(pictures)).float(), fold_pixels(pictures))


def gather(store, step):
    arrays = store.draw(step, Chance(step))
    return store.gather(*(torch.from_numpy(array).to(DEVICE) for array in arrays))


def test_the_store_loads_each_shard_once_and_ends_on_the_latest(tmp_path):
    example, loaded = reader_data.make_example(Chance(0), drawn_script, [], {"practice": 1}, wear=0), []

    def make_shard(number):
        """A shard whose number can be told from its labels."""
        return reader_data.stack_examples([example._replace(turn=number)])

    def load_shard(number):
        loaded.append(number)
        return make_shard(number)

    store = Store(make_shard(99), load_shard, 10, Run(steps=20, batch=240, checkpoint=tmp_path))
    seen = [set(gather(store, step).turns.tolist()) for step in range(1, 21)]
    assert loaded == list(range(10))
    assert seen[0] == {0} and set().union(*seen[16:]) - {99} == {6, 7, 8, 9}
    assert 99 not in set().union(*seen[:15])


def test_letters_are_foreign_only_to_a_reader_that_is_not_told_to_expect_them(tmp_path):
    example = reader_data.make_example(Chance(1), drawn_script, [], {"copy": 1}, wear=0, other_symbols=1)
    shard = reader_data.stack_examples([example])
    batch = gather(Store(shard, lambda _number: shard, 1, Run(steps=9, batch=1200, checkpoint=tmp_path)), 1)
    is_told, is_foreign = batch.expects_any_symbol[:, 0] == 1, batch.classes[:, CellClass.FOREIGN]
    assert (batch.digits[is_told] > 9).any() and not is_foreign[is_told].any()
    assert (batch.digits[~is_told] <= 9).all() and is_foreign[~is_told].any()


def test_examples_come_back_in_order_and_are_made_only_once(tmp_path):
    cache, squares = Cache(tmp_path, workers=2), [number**2 for number in range(120)]
    assert cache.fetch("squares", lambda number: number**2, range(120)) == squares
    assert cache.fetch("squares", lambda number: 0, range(120)) == squares


def test_a_fault_in_making_an_example_stops_the_run(tmp_path):
    with pytest.raises(ZeroDivisionError):
        Cache(tmp_path, workers=2).fetch("inverses", lambda number: 1 / number, range(3))
