"""The training loop of both models."""

import logging
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from hdsa_cli.analyze.network import Inputs
from hdsa_cli.analyze.wording import FIRST_WORD_CODE, WORD_BUCKETS, WORDS
from hdsa_cli.train.models.relation_net import RelationNet

Example = tuple[Inputs, NDArray[np.int64]]  # with a row of targets for each object
Batch = tuple[list[Tensor], Tensor, Tensor]  # inputs, targets, and where they are real and not padding
Losses = Callable[[Tensor, Tensor, Tensor, Tensor], dict[str, Tensor]]  # of roles, relations, targets, real

MATRIX_RATE, OTHER_RATE = 2.5e-3, 3e-3
WARM_UP, REPORT_EVERY = 100, 250  # steps
log = logging.getLogger(__name__)


def padded_length(length: int) -> int:
    return length + -length % (8 if length < 64 else 16 if length < 160 else 32)


def collate(examples: Sequence[Example]) -> Batch:
    longest = padded_length(max(len(targets) for _, targets in examples))

    def padded(arrays: Sequence[NDArray[np.generic]]) -> Tensor:
        batch = np.zeros((len(arrays), longest, *arrays[0].shape[1:]), arrays[0].dtype)
        for row, array in zip(batch, arrays, strict=True):
            row[: len(array)] = array
        return torch.from_numpy(batch)

    inputs = [padded(arrays) for arrays in zip(*(inputs for inputs, _ in examples), strict=True)]
    real = padded([np.ones(len(targets), bool) for _, targets in examples])
    return inputs, padded([targets for _, targets in examples]), real


def draw_batches(sizes: Sequence[int], weights: Sequence[float], objects: int, seed: int) -> Iterator[list[int]]:
    """Endless batches of indices, each of examples of like size and with about so many objects in all.

    The batches have few different shapes, since PyTorch builds its CPU kernels anew for each.
    """
    random = np.random.default_rng(seed)
    shares = np.array(weights) / sum(weights)
    waiting: defaultdict[int, list[int]] = defaultdict(list)
    while True:
        for index in random.choice(len(sizes), 10_000, p=shares).tolist():
            length = padded_length(sizes[index])
            waiting[length].append(index)
            if len(waiting[length]) * (length + 8) * (1 + length / 300) >= objects:
                yield waiting.pop(length)


def blur_words(codes: Tensor, share: float = 0.12) -> None:
    """Swap some words for others, since real documents use many that training never shows."""
    words = codes[..., -WORDS:]
    words.copy_(
        torch.where(torch.rand(words.shape) < share, FIRST_WORD_CODE + torch.randint_like(words, WORD_BUCKETS), words)
    )


def fit(model: RelationNet, batches: Iterator[Batch], losses: Losses, steps: int, checkpoint: Path) -> None:
    """Train, going on from the checkpoint if there is one."""
    device = "cuda" if torch.cuda.is_available() else "cpu"
    model.to(device).train()
    is_matrix = {p: p.ndim == 2 and min(p.shape) >= 32 for p in model.parameters()}
    optimizers = [
        torch.optim.Muon(
            [p for p in is_matrix if is_matrix[p]], MATRIX_RATE, weight_decay=0.05, adjust_lr_fn="match_rms_adamw"
        ),
        torch.optim.AdamW(
            [p for p in is_matrix if not is_matrix[p]], OTHER_RATE, betas=(0.9, 0.98), weight_decay=0.01, fused=True
        ),
    ]
    parts: list[torch.nn.Module | torch.optim.Optimizer] = [model, *optimizers]
    done = 0
    if checkpoint.exists():
        done, states = torch.load(checkpoint, map_location=device)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)

    history: defaultdict[str, list[float]] = defaultdict(list)
    started = time.monotonic()
    for step, (inputs, targets, real) in zip(range(done + 1, steps + 1), batches, strict=False):
        pace = min(step / min(WARM_UP, steps / 4), 1, (1 - step / steps) / 0.6 + 0.01)
        for optimizer, rate in zip(optimizers, (MATRIX_RATE, OTHER_RATE), strict=True):
            optimizer.param_groups[0]["lr"] = rate * pace
        blur_words(inputs[1])
        with torch.autocast(device, torch.bfloat16):
            roles, relations = model(*(tensor.to(device) for tensor in (*inputs, real)))
        found = losses(roles.float(), relations.float(), targets.to(device), real.to(device))
        torch.stack(list(found.values())).sum().backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0, foreach=True)
        for optimizer in optimizers:
            optimizer.step()
            optimizer.zero_grad()
        for name, loss in found.items():
            history[name].append(loss.item())
        if step % REPORT_EVERY == 0 or step == steps:
            means = {name: float(np.mean(values)) for name, values in history.items()}
            log.info(
                "step %d/%d, %.0f s: %s",
                step,
                steps,
                time.monotonic() - started,
                " ".join(f"{k} {v:.4f}" for k, v in means.items()),
            )
            history.clear()
            torch.save((step, [part.state_dict() for part in parts]), checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
    model.cpu().eval()
