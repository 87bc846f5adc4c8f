"""A faster forward pass for DeBERTa-v3 classifiers on a CPU.

It computes what `transformers` computes, from the same weights, and leaves out wasted work. The
position projections are made once. Inputs lie end to end, with no padding, so that none can affect
another. The last layer serves only the first token, which is all that the classifier reads.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

# oneDNN compiles a kernel for each shape, so row counts are rounded up to a multiple of this.
_ROW_STEP = 16


def supports(model: Any) -> bool:
    """Whether the model has the layout of the published DeBERTa-v3 checkpoints."""
    config = model.config
    return (
        type(model).__name__ == "DebertaV2ForSequenceClassification"
        and getattr(config, "share_att_key", False)
        and config.relative_attention
        and set(config.pos_att_type or ()) == {"c2p", "p2c"}
        and getattr(config, "position_buckets", 0) > 0
        and config.hidden_act == "gelu"
        and model.deberta.encoder.conv is None
        and model.deberta.embeddings.embed_proj is None
        and not config.position_biased_input
        and not config.type_vocab_size
    )


class _Linear:
    """Linear layers side by side, with the weights laid out once for the CPU's kernel."""

    def __init__(self, layers: Sequence[Any], dtype: torch.dtype, gelu: bool = False) -> None:
        self._weight = torch.cat([layer.weight.to(dtype) for layer in layers])
        self._bias = torch.cat([layer.bias.to(dtype) for layer in layers])
        self._gelu = gelu
        self._packed = torch.backends.mkldnn.is_available()
        if self._packed:
            try:
                self._weight = torch.ops.mkldnn._reorder_linear_weight(self._weight, 256)
            except (AttributeError, RuntimeError):  # a private operator, which a build may lack
                self._packed = False

    def __call__(self, rows: Tensor) -> Tensor:
        rows = rows.to(self._bias.dtype)
        if self._packed:
            then: tuple[Any, ...] = ("gelu", [], "none") if self._gelu else ("none", [], "")
            return torch.ops.mkldnn._linear_pointwise(rows, self._weight, self._bias, *then)
        output = functional.linear(rows, self._weight, self._bias)
        return functional.gelu(output) if self._gelu else output


@dataclass(frozen=True, slots=True)
class _Layer:
    query_key_value: _Linear
    position_queries: Tensor  # head, distance (rising), feature
    position_keys: Tensor  # head, distance (falling), feature
    mix: _Linear
    mix_norm: Any
    widen: _Linear
    narrow: _Linear
    narrow_norm: Any


class FastDeberta:
    """Logits for inputs of up to `longest` tokens. Matrix products run in `dtype`."""

    @torch.no_grad()
    def __init__(self, model: Any, dtype: torch.dtype, longest: int) -> None:
        encoder = model.deberta.encoder
        for part in encoder.modules():
            if isinstance(part, torch.nn.LayerNorm | torch.nn.Embedding):
                part.float()
        self._words = model.deberta.embeddings.word_embeddings
        self._word_norm = model.deberta.embeddings.LayerNorm.float()
        self._head = (model.pooler.float(), model.classifier.float())
        self._heads = model.config.num_attention_heads
        self._longest = longest
        distances = encoder.get_rel_pos(torch.empty(longest, 1))[0]
        rising = torch.cat([distances[0].flip(0), distances[1:, 0]])
        span = model.config.position_buckets
        buckets = (rising + span).clamp(0, 2 * span - 1)
        positions = encoder.get_rel_embedding()

        def by_head(projection: Any) -> Tensor:
            projected = _Linear([projection], dtype)(positions)[buckets]
            return projected.unflatten(1, (self._heads, -1)).transpose(0, 1).contiguous()

        self._layers = []
        for layer in encoder.layer:
            own = layer.attention.self
            self._layers.append(
                _Layer(
                    _Linear([own.query_proj, own.key_proj, own.value_proj], dtype),
                    by_head(own.query_proj),
                    by_head(own.key_proj).flip(1),
                    _Linear([layer.attention.output.dense], dtype),
                    layer.attention.output.LayerNorm,
                    _Linear([layer.intermediate.dense], dtype, gelu=True),
                    _Linear([layer.output.dense], dtype),
                    layer.output.LayerNorm,
                )
            )

    @torch.inference_mode()
    def __call__(self, inputs: Sequence[Sequence[int]]) -> Tensor:
        """One row of logits for each list of token ids. Fastest when like lengths are adjacent."""
        lengths = [len(ids) for ids in inputs]
        runs = [(length, len(list(run))) for length, run in groupby(lengths)]
        ids = torch.tensor([token for ids in inputs for token in ids])
        states = _rounded(self._word_norm(self._words(ids).float()))
        for layer in self._layers:
            projected = layer.query_key_value(states)
            context = torch.zeros(states.shape, dtype=projected.dtype)
            start = 0
            for length, count in runs:
                end = start + length * count
                context[start:end] = self._attend(layer, projected[start:end], length)
                start = end
            if layer is self._layers[-1]:
                firsts = torch.tensor([0, *lengths[:-1]]).cumsum(0)
                states, context = _rounded(states[firsts]), _rounded(context[firsts])
            states = layer.mix_norm(states.add_(layer.mix(context)))
            states = layer.narrow_norm(states.add_(layer.narrow(layer.widen(states))))
        pooler, classifier = self._head
        # Row by row, since a single-precision product rounds differently for each row count.
        return torch.cat([classifier(pooler(row[None, None])) for row in states[: len(inputs)]])

    def _attend(self, layer: _Layer, projected: Tensor, length: int) -> Tensor:
        """Disentangled attention within each input of a run of equal lengths."""
        split = projected.view(-1, length, 3, self._heads, layer.position_keys.shape[-1])
        query, key, value = split.permute(2, 3, 0, 1, 4).contiguous()  # head, input, token, feature
        near = slice(self._longest - length, self._longest + length - 1)
        to_position = _by_token(query, layer.position_keys[:, near])
        from_position = _by_token(key, layer.position_queries[:, near])
        scale = (3 * query.shape[-1]) ** -0.5
        bias = (to_position + from_position.transpose(2, 3)).mul_(scale)
        context = functional.scaled_dot_product_attention(query, key, value, bias, scale=scale)
        return context.permute(1, 2, 0, 3).reshape(len(projected), -1)


def _by_token(content: Tensor, positions: Tensor) -> Tensor:
    """Each token's product with the position of every other token, relative to its own."""
    heads, count, length, _ = content.shape
    width = 2 * length - 1
    by_distance = torch.bmm(content.flatten(1, 2), positions.transpose(1, 2))
    # Each row starts one column further left, which turns distances into token numbers.
    strides = (count * length * width, length * width, width - 1, 1)
    return by_distance.as_strided((heads, count, length, length), strides, length - 1)


def _rounded(rows: Tensor) -> Tensor:
    return functional.pad(rows, (0, 0, 0, -len(rows) % _ROW_STEP))
