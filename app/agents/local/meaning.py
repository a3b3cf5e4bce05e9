"""The optional comparison of sentences with a field's examples, by a small embedding model."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from domain.cues import Cues
from domain.errors import Invalid

MOST_TOKENS = 128
NEAREST = 2  # a field is judged by this many of its examples
# Set on the tuning deals with all-MiniLM-L6-v2: the margin that is worth nothing, and one point's worth.
NEUTRAL = 0.17
POINT = 0.03
CLEARLY_RED = 0.1  # embeddings tell topics apart far better than good news from bad

_ORDINARY = Path(__file__).with_name("ordinary.txt")  # what buyers say that bears on no field


class Encoder(Hashable, Protocol):
    def comparer(self, texts: Sequence[str]) -> Callable[[str], Sequence[float]]:
        """A function that gives a sentence's cosine similarity to each of these texts."""
        ...


class OnnxEncoder:
    """A sentence-transformers model in a folder, as `tokenizer.json` and `onnx/model.onnx`."""

    def __init__(self, folder: Path) -> None:
        files = folder / "tokenizer.json", folder / "onnx" / "model.onnx"
        if missing := next((file for file in files if not file.is_file()), None):
            raise Invalid(f"The embedding model needs the file {missing}.")
        try:
            import onnxruntime
            from tokenizers import Tokenizer, Truncation
        except ImportError:
            raise Invalid(
                "An embedding model needs an extra: pip install 'dealwright[embeddings]'."
            ) from None
        tokenizer = Tokenizer.from_file(str(files[0]))
        tokenizer.padding, tokenizer.truncation = None, Truncation(max_length=MOST_TOKENS)
        self._tokenizer = tokenizer.compile()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # a sentence is too small to share out
        self._session = onnxruntime.InferenceSession(str(files[1]), options)

    def comparer(self, texts: Sequence[str]) -> Callable[[str], Sequence[float]]:
        import numpy

        vectors = numpy.stack([self._vector(text) for text in texts])
        return lambda text: (vectors @ self._vector(text)).tolist()

    def _vector(self, text: str) -> Any:
        import numpy

        ids = numpy.array([self._tokenizer.encode(text).ids], dtype=numpy.int64)
        inputs = {"input_ids": ids, "attention_mask": numpy.ones_like(ids), "token_type_ids": ids * 0}
        vector = self._session.run(None, inputs)[0][0].mean(axis=0)
        return vector / numpy.linalg.norm(vector)


@dataclass(frozen=True, slots=True)
class Likeness:
    points: float  # on the scale of the cues: below zero, the sentence is unlike the field
    red: bool


class Examples:
    def __init__(self, encoder: Encoder, cues: Mapping[str, Cues]) -> None:
        texts = _ORDINARY.read_text(encoding="utf-8").splitlines()
        self._ordinary = len(texts)
        self._spans: dict[str, tuple[int, int, int]] = {}  # where its examples start, turn red, and end
        for key, field in cues.items():
            if field.examples or field.red_examples:
                start = len(texts)
                texts += [*field.examples, *field.red_examples]
                self._spans[key] = start, start + len(field.examples), len(texts)
        self._compare = encoder.comparer(texts)

    @property
    def keys(self) -> set[str]:
        return set(self._spans)

    def likeness(self, sentence: str) -> dict[str, Likeness]:
        """By field: how much nearer the sentence is to its examples than to anything else."""
        scores = self._compare(sentence)
        near = {key: _nearest(scores[start:end]) for key, (start, _, end) in self._spans.items()}
        ordinary = _nearest(scores[: self._ordinary])
        result = {}
        for key, (start, red, end) in self._spans.items():
            rival = max([ordinary, *(score for other, score in near.items() if other != key)])
            is_red = max(scores[red:end], default=0) - max(scores[start:red], default=0) > CLEARLY_RED
            result[key] = Likeness((near[key] - rival / 2 - NEUTRAL) / POINT, is_red)
        return result


def _nearest(scores: Sequence[float]) -> float:
    best = sorted(scores)[-NEAREST:]
    return sum(best) / len(best)
