"""The transformer: it learns the raw text's language, then the labels, and then labels texts."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from tqdm import tqdm
from transformers import AutoModelForMaskedLM, AutoTokenizer

from turkner.doc import NAME_LABELS, Doc
from turkner.recipes.teacher.windows import PAD, TAG_COUNT, Windows
from turkner.store import Array

_MASKED_SHARE = 0.18
_LANGUAGE_RATE, _LABEL_RATE = 2e-4, 6e-5
_WARM_UP = 0.06
_LANGUAGE_BATCH, _READING_BATCH = 32_768, 65_536
_SCORE_UNIT = 0.01
_NAME_TAGS = 2 * len(NAME_LABELS) + 1


class Teacher:
    def __init__(self, name: str) -> None:
        """`name` is an XLM-RoBERTa model's on the Hugging Face hub, or its folder."""
        torch.manual_seed(0)
        # cuDNN's attention plans anew for each shape, and hardly two batches have the same.
        torch.backends.cuda.enable_cudnn_sdp(False)
        self._rng = np.random.default_rng(0)
        self._device = torch.accelerator.current_accelerator(True) or torch.device("cpu")
        self._tokenizer: Any = AutoTokenizer.from_pretrained(name)
        model = AutoModelForMaskedLM.from_pretrained(name, dtype=torch.float32).to(self._device)
        self._encoder, self._guesser = model.roberta, model.lm_head
        self._tagger = nn.Linear(model.config.hidden_size, TAG_COUNT, device=self._device)

    def windows(self, docs: Sequence[Doc]) -> Windows:
        lone_space = self._tokenizer.convert_tokens_to_ids("▁")

        def subwords(tokens: list[str]) -> list[list[int]]:
            # Punctuation is a token of its own here, and needs no space before it.
            encoded = self._tokenizer.backend_tokenizer.encode_batch_fast(
                tokens, add_special_tokens=False
            )
            return [[i for i in e.ids if i != lone_space] or [lone_space] for e in encoded]

        return Windows(docs, subwords)

    def _tensor(self, array: Array) -> Tensor:
        return torch.from_numpy(array).to(self._device)

    def _encode(self, ids: Array) -> Tensor:
        rows = self._tensor(ids)
        states: Tensor = self._encoder(rows, rows != PAD).last_hidden_state.flatten(0, 1)
        return states

    def _fit(
        self,
        windows: Windows,
        loss: Callable[[Array, Array], Tensor],
        epochs: int,
        size: int,
        rate: float,
    ) -> None:
        modules = nn.ModuleList([self._encoder, self._guesser, self._tagger]).train()
        batches = [batch for _ in range(epochs) for batch in windows.batches(size, self._rng)]
        optimizer = torch.optim.AdamW(modules.parameters(), rate, (0.9, 0.98), 1e-6, fused=True)
        schedule = torch.optim.lr_scheduler.LambdaLR(
            optimizer,
            lambda step: min((step + 1) / len(batches) / _WARM_UP, 1 - step / len(batches)),
        )
        for batch in tqdm(batches, "training"):
            with torch.autocast(self._device.type, torch.bfloat16):
                error = loss(*windows.padded(batch))
            torch.autograd.backward(error)
            nn.utils.clip_grad_norm_(modules.parameters(), 1.0)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()

    def learn_language(self, windows: Windows) -> None:
        """Go on with masked-word training, guessing only among the subwords that the text has."""
        used = np.flatnonzero(np.bincount(windows.pieces))
        head, candidates = self._guesser, self._tensor(used)

        def loss(ids: Array, places: Array) -> Tensor:
            draw = np.where(places < 0, 1, self._rng.random(ids.shape)) / _MASKED_SHARE
            shown = np.where(draw < 0.8, self._tokenizer.mask_token_id, ids)
            shown = np.where(draw < 0.1, self._rng.choice(windows.pieces, ids.shape), shown)
            hidden = np.flatnonzero(draw < 1)
            wanted = self._tensor(used.searchsorted(ids.ravel()[hidden]))
            chosen = self._tensor(hidden)
            states = head.layer_norm(nn.functional.gelu(head.dense(self._encode(shown)[chosen])))
            guesses = states @ head.decoder.weight[candidates].T + head.bias[candidates]
            return nn.functional.cross_entropy(guesses, wanted)

        self._fit(windows, loss, 1, _LANGUAGE_BATCH, _LANGUAGE_RATE)

    def learn_labels(
        self, windows: Windows, epochs: int, size: int, names_only: Array | None = None
    ) -> None:
        """Texts flagged in `names_only` mark no dates or amounts, and teach nothing about them."""
        flags = np.zeros(len(windows.docs), bool) if names_only is None else names_only
        is_value_tag = self._tensor(np.arange(TAG_COUNT) >= _NAME_TAGS)

        def loss(ids: Array, places: Array) -> Tensor:
            chosen, positions = windows.token_openings(places)
            unmarked = self._tensor(flags[windows.owners[windows.stream.sentence_of(positions)]])
            tags, rows = self._tensor(windows.tags[positions]).long(), self._tensor(chosen)
            scores = self._tagger(self._encode(ids)[rows])
            scores = scores.masked_fill(unmarked[:, None] & is_value_tag, -1e4)
            return nn.functional.cross_entropy(scores, tags)

        self._fit(windows, loss, epochs, size, _LABEL_RATE)

    @torch.no_grad()
    def label(self, windows: Windows) -> list[Doc]:
        self._encoder.eval()
        scores = np.zeros((len(windows.tags), TAG_COUNT), np.int16)
        for batch in tqdm(windows.batches(_READING_BATCH, self._rng), "labelling"):
            ids, places = windows.padded(batch)
            chosen, positions = windows.token_openings(places)
            with torch.autocast(self._device.type, torch.bfloat16):
                states = self._encode(ids)[self._tensor(chosen)]
            logs = self._tagger(states.float()).log_softmax(1).clamp(min=-50)
            scores[positions] = (logs / _SCORE_UNIT).short().cpu().numpy()
        return windows.decode(scores)
