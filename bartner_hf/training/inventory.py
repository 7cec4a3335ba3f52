"""What one corpus can teach an open model: which labels a window is known to lack, beside those that it has."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from random import Random

import torch
from torch import Tensor

from ..model.entities import Document

# A corpus with more labels cannot have been labelled for all of them in every record.
MOST_IN_A_SCHEME = 100
_DRAWN = 12
_SYNONYMS = 0.7  # the least cosine of two labels that may mean the same


class Inventory:
    """A corpus's labels. `names` adds some that it was labelled for but may have no entity of."""

    def __init__(self, documents: Sequence[Document], names: Collection[str] = ()) -> None:
        self._mentions = [entity.label for document in documents for entity in document.entities]
        self._counts = Counter([*self._mentions, *names])
        self.names = sorted(self._counts)
        self._is_scheme = len(self.names) <= MOST_IN_A_SCHEME
        self._wider: dict[str, set[str]] = defaultdict(set)
        self._beside: dict[str, list[list[str]]] = defaultdict(list)
        for document in () if self._is_scheme else documents:
            by_spans = defaultdict(list)
            for entity in document.entities:
                by_spans[entity.spans].append(entity.label)
            for both in by_spans.values():
                for name in both:
                    self._wider[name].update(each for each in both if self._counts[each] >= self._counts[name])
            for name in (own := sorted({entity.label for entity in document.entities})):
                self._beside[name].append(own)

    def draw(self, own: Sequence[str], random: Random) -> list[str]:
        """Labels to ask a window about. The hardest to refuse are those of a record on the same topic."""
        if self._is_scheme:
            return random.sample(self.names, min(_DRAWN, len(self.names)))
        near = random.choice(self._beside[random.choice(own)]) if own else []
        return random.sample(near, min(_DRAWN // 2, len(near))) + random.choices(self._mentions, k=_DRAWN // 4)

    def counts(self, names: Sequence[str], own: Collection[str], vectors: Mapping[str, Tensor]) -> list[int]:
        """How common each of `names` is, or 0 if a window with the labels `own` may have it unmarked."""
        doubtful: set[str] = set()
        if own and not self._is_scheme:
            asked, marked = (torch.stack([vectors[name] for name in each]) for each in (names, own))
            is_alike = ((asked @ marked.T).amax(dim=1) >= _SYNONYMS).tolist()
            doubtful = {name for name, alike in zip(names, is_alike, strict=True) if alike}
            doubtful = doubtful.union(*(self._wider[name] for name in own)).difference(own)
        return [0 if name in doubtful else self._counts[name] for name in names]
