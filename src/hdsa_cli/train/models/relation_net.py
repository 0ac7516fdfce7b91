"""The network of both models: a transformer that sees pairs, under UniHDSA's unified relation head."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from hdsa_cli.analyze.wording import CODE_COUNT

MASKED = -1e4


@dataclass(frozen=True)
class Shape:
    # What the features and the task dictate
    values: int
    codes: int
    neighbours: int
    channels: int
    offsets: int
    roles: int
    relations: int
    ordered: bool  # whether the objects come in reading order, which RoPE then encodes
    # Size
    width: int = 128
    layers: int = 4
    heads: int = 4
    pair_width: int = 24


class Embedding(nn.Module):
    """Each object by itself, and then beside its neighbours."""

    def __init__(self, shape: Shape, code_width: int = 8, neighbour_width: int = 32) -> None:
        super().__init__()
        self.codes = nn.Embedding(CODE_COUNT, code_width)
        nn.init.normal_(self.codes.weight, std=0.2)
        self.own = nn.Sequential(
            nn.Linear(shape.values + shape.codes * code_width, 2 * shape.width),
            nn.ReLU(inplace=True),
            nn.Linear(2 * shape.width, shape.width),
        )
        self.summary = nn.Linear(shape.width, neighbour_width)
        self.beside = nn.Linear(shape.neighbours * neighbour_width, shape.width)

    def forward(self, values: Tensor, codes: Tensor, neighbours: Tensor) -> Tensor:
        own = self.own(torch.cat([values, self.codes(codes).flatten(2)], dim=-1))
        summary = self.summary(own)
        index = neighbours.flatten(1)[..., None].expand(-1, -1, summary.shape[-1])
        return own + self.beside(summary.gather(1, index).reshape(*own.shape[:2], -1))


class PairEvidence(nn.Module):
    """From the offsets and equalities of each pair, a bias for each attention head and each relation."""

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.offsets = shape.offsets
        self.hidden = nn.Linear(shape.channels, shape.pair_width)
        self.biases = nn.Linear(shape.pair_width, shape.layers * shape.heads + shape.relations, bias=False)

    def forward(self, source: Tensor, target: Tensor, precision: torch.dtype) -> Tensor:
        batch, count, _ = source.shape
        # Channels first, so that each bias comes out as one contiguous matrix.
        source, target = source.mT.contiguous(), target.mT.contiguous()
        difference = (target[:, :, None, :] - source[:, :, :, None]).flatten(2).to(precision)
        offsets, ids = difference[:, : self.offsets], difference[:, self.offsets :]
        channels = torch.cat([F.softsign(offsets), (1 + ids.abs()).reciprocal()], 1)
        hidden = torch.baddbmm(self.hidden.bias[:, None], self.hidden.weight.expand(batch, -1, -1), channels).relu_()
        return ((4 * self.biases.weight).expand(batch, -1, -1) @ hidden).reshape(batch, -1, count, count)


def rotate(vectors: Tensor) -> Tensor:
    """Rotary position embedding."""
    count, width = vectors.shape[-2:]
    speeds = 500 ** -torch.linspace(0, 1, width // 2, device=vectors.device)
    angles = torch.arange(count, device=vectors.device)[:, None] * speeds
    first, second = vectors[..., : width // 2], vectors[..., width // 2 :]
    return torch.cat([first * angles.cos() - second * angles.sin(), first * angles.sin() + second * angles.cos()], -1)


def split_heads(vectors: Tensor, heads: int) -> Tensor:
    return vectors.unflatten(-1, (heads, -1)).transpose(1, 2)


class Layer(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.heads, self.ordered = shape.heads, shape.ordered
        self.norm = nn.LayerNorm(shape.width)
        self.query, self.key, self.value, self.out = (nn.Linear(shape.width, shape.width, bias=False) for _ in range(4))
        self.feed_forward = nn.Sequential(
            nn.LayerNorm(shape.width),
            nn.Linear(shape.width, 2 * shape.width),
            nn.ReLU(inplace=True),
            nn.Linear(2 * shape.width, shape.width, bias=False),
        )

    def forward(self, objects: Tensor, bias: Tensor) -> Tensor:
        normal = self.norm(objects)
        query, key, value = (split_heads(project(normal), self.heads) for project in (self.query, self.key, self.value))
        if self.ordered:
            query, key = rotate(query), rotate(key)
        attention = ((query * query.shape[-1] ** -0.5) @ key.mT + bias).softmax(-1)
        objects = objects + self.out((attention @ value).transpose(1, 2).flatten(2))
        return objects + self.feed_forward(objects)


class RelationHead(nn.Module):
    """Every task as a relation: of an object to a role's learned query, or to another object.

    The first map of pair scores goes through a softmax over the objects and picks the related one. The others are a
    low-rank bilinear classifier of the relation's type.
    """

    def __init__(self, shape: Shape, rank: int = 32) -> None:
        super().__init__()
        self.relations = shape.relations
        self.norm = nn.LayerNorm(shape.width)
        self.role_queries = nn.Linear(shape.width, shape.roles)
        self.subject = nn.Linear(shape.width, rank * shape.relations)
        self.object = nn.Linear(shape.width, rank * shape.relations)

    def forward(self, objects: Tensor, bias: Tensor) -> tuple[Tensor, Tensor]:
        normal = self.norm(objects)
        subject, related = (split_heads(project(normal), self.relations) for project in (self.subject, self.object))
        return self.role_queries(normal), (subject * subject.shape[-1] ** -0.5) @ related.mT + bias


class RelationNet(nn.Module):
    def __init__(self, shape: Shape, dropout: float = 0) -> None:
        super().__init__()
        self.shape = shape
        self.dropout = nn.Dropout(dropout) if dropout else nn.Identity()
        self.embedding = Embedding(shape)
        self.pairs = PairEvidence(shape)
        self.layers = nn.ModuleList(Layer(shape) for _ in range(shape.layers))
        self.head = RelationHead(shape)

    def forward(
        self,
        values: Tensor,
        codes: Tensor,
        neighbours: Tensor,
        source: Tensor,
        target: Tensor,
        real: Tensor | None = None,
    ) -> tuple[Tensor, Tensor]:
        """`real` is false where a batch is padded."""
        objects = self.embedding(self.dropout(values), codes, neighbours)
        *biases, head_bias = self.pairs(source, target, objects.dtype).split(
            [self.shape.heads] * self.shape.layers + [self.shape.relations], 1
        )
        padding = None if real is None else (MASKED * ~real[:, None, None]).to(objects.dtype)
        for layer, bias in zip(self.layers, biases, strict=True):
            objects = layer(objects, bias if padding is None else bias + padding)
        return self.head(objects, head_bias)


def set_loss(logits: Tensor, allowed: Tensor) -> Tensor:
    """Cross-entropy where any of the allowed classes is right."""
    logs = F.log_softmax(logits.float(), -1)
    return -logs.masked_fill(~allowed, MASKED).logsumexp(-1)


def focal(losses: Tensor) -> Tensor:
    """Cross-entropy that spends less on what is already easy."""
    return losses * (1 - torch.exp(-losses))


def scores_at(relations: Tensor, related: Tensor) -> Tensor:
    """Each object's scores with the one object that it is related to: [batch, relation, object]."""
    return relations.gather(3, related[:, None, :, None].expand(-1, relations.shape[1], -1, 1))[..., 0]


def weighted_mean(losses: Tensor, weights: Tensor) -> Tensor:
    return (losses * weights).sum() / weights.sum().clamp(min=1)
