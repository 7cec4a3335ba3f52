"""What a Label Studio project asks for, and predictions as it draws them."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple
from xml.etree import ElementTree

from ...corpora.formats.label_studio_tasks import ADDRESS
from ...model.asking import asked_of
from ...model.entities import Document, Entity
from ...model.errors import BartNerError
from ...model.labels import as_known
from ...model.options import Options
from ..label_names import ask_for

_ONLY_TEXTS = "addresses are never fetched, so import the texts themselves"


class Choice(NamedTuple):
    """A `<Choice>` for each region, and the attribute's value that it stands for."""

    control: str
    name: str
    attribute: str
    value: bool | str


class Control(NamedTuple):
    """A `<Labels>` tag, with the `<Text>` that it labels. `names` has the project's name for each label."""

    name: str
    to_name: str
    key: str
    names: dict[str, str]
    options: Options
    choices: list[Choice]

    def text_of(self, task: dict[str, Any], most_characters: int) -> str:
        value: Any = task.get("data")
        # The second is the key of texts that were imported before the set-up.
        whole = [key for key in (self.key, "$undefined$") if isinstance(value, dict) and key in value]
        for part in whole[:1] or self.key.split("."):
            value = value.get(part) if isinstance(value, dict) else None
        if not isinstance(value, str) or len(value) > most_characters:
            raise BartNerError(f'the task has no text under "{self.key}", or one over {most_characters:,} characters')
        if ADDRESS.fullmatch(value):
            raise BartNerError(f"the task has only the address of a file: {_ONLY_TEXTS}")
        return value.encode(errors="replace").decode()  # a lone surrogate becomes "?", and offsets hold

    def results(self, document: Document) -> Iterator[dict[str, Any]]:
        """A region cannot have a gap, so each fragment is one, and relations without a label link them."""
        ids = {entity: f"{self.name}-{number}-" for number, entity in enumerate(document.entities)}
        for entity, id in ids.items():
            for part, (start, end) in enumerate(entity.spans):
                region = {"id": f"{id}{part}", "to_name": self.to_name, "score": entity.score}
                place = {"start": start, "end": end, "text": document.text[start:end]}
                value = place | {"labels": [self.names[entity.label]]}
                yield region | {"type": "labels", "from_name": self.name, "value": value}
                for control, chosen in self._chosen(entity).items():
                    yield region | {"type": "choices", "from_name": control, "value": place | {"choices": chosen}}
                if part:
                    yield _relation(f"{id}{part - 1}", f"{id}{part}")
        for entity, id in ids.items():
            for each in entity.relations or ():
                yield _relation(f"{id}0", f"{ids[each.to]}0") | {"labels": [each.label]}

    def _chosen(self, entity: Entity) -> dict[str, list[str]]:
        chosen: dict[str, list[str]] = {}
        for choice in self.choices:
            if (entity.attributes or {}).get(choice.attribute) == choice.value:
                chosen.setdefault(choice.control, []).append(choice.name)
        return chosen


def _relation(from_id: str, to_id: str) -> dict[str, Any]:
    return {"type": "relation", "from_id": from_id, "to_id": to_id, "direction": "right"}


def controls_of(configuration: str, config: Any, usual: Options) -> list[Control]:
    """The controls of a project's labelling configuration that the model with `config` has labels for."""
    if "<!DOCTYPE" in configuration:
        raise BartNerError("the labelling configuration must not have a DOCTYPE")
    try:
        root = ElementTree.fromstring(configuration.strip())
    except (ElementTree.ParseError, UnicodeError) as error:
        raise BartNerError(f"the labelling configuration is not XML: {error}") from None
    texts, controls = {text.get("name"): text for text in root.iter("Text")}, []
    described = _mapping(usual.labels)
    for tag in (each for each in root.iter("Labels") if each.get("toName", "") in texts):
        text = texts[to_name := tag.attrib["toName"]]
        if text.get("valueType") == "url":
            raise BartNerError(f'<Text name="{to_name}"> has valueType="url": {_ONLY_TEXTS}')
        if not re.fullmatch(r"\$[\w.]+", key := text.get("value", "")) or text.get("encoding", "none") != "none":
            raise BartNerError(f'<Text name="{to_name}"> must show one field as it is, such as value="$text"')
        # Label Studio stores a label's alias, if it has one, and shows its value.
        shown = {each.get("alias") or value: value for each in tag.iter("Label") if (value := each.get("value"))}
        wanted = {name: described.get(name) or (None if value == name else value) for name, value in shown.items()}
        asked, choices = ask_for(config, wanted), list(_choices(root, to_name, config, usual))
        attributes = {each.attribute: _mapping(usual.attributes).get(each.attribute) for each in choices}
        relations = _relations(root, asked.labels, config, usual)
        options = replace(usual, labels=asked.labels, attributes=attributes, relations=relations)
        asked_of(config, attributes, relations, asked.labels)  # refuses bad names at the set-up
        controls.append(Control(tag.get("name", ""), to_name, key[1:], asked.names, options, choices))
    if not controls:
        raise BartNerError("the labelling configuration has no <Labels> for a <Text>")
    if not (controls := [control for control in controls if control.names]):
        known = "" if config.is_open else f", which has {', '.join(config.labels[:50])}. `general` takes any labels"
        raise BartNerError(f"the project has no <Label> for this model{known}")
    return controls


def _choices(root: ElementTree.Element, to_name: str, config: Any, usual: Options) -> Iterator[Choice]:
    """Those that are an attribute of the model or the server, or a value of one that has their control's name."""
    known = [*(usual.attributes or ()), *(config.attributes or ())]
    for tag in root.iter("Choices"):
        if tag.get("toName") == to_name and tag.get("perRegion", "").lower() == "true":
            whole = as_known(control := tag.get("name", ""), known)
            for name in filter(None, (each.get("alias") or each.get("value") for each in tag.iter("Choice"))):
                if name in (config.attributes or {}).get(whole, ()):
                    yield Choice(control, name, whole, name)
                elif (own := as_known(name, known)) in known:
                    yield Choice(control, name, own, True)


def _relations(root: ElementTree.Element, labels: dict[str, Any], config: Any, usual: Options) -> dict[str, Any]:
    """Those of the project that the model can tell, each with the server's pairs of labels that the project has."""
    own, folded, relations = config.relations or {}, {label.casefold() for label in labels}, {}
    for name in filter(None, (each.get("value") for each in root.iter("Relation"))):
        pairs = _mapping(usual.relations).get(name) or []
        pairs = [pairs] if pairs and isinstance(pairs[0], str) else pairs
        if (config.is_open and config.answers) or as_known(name, own) in own:
            relations[name] = [pair for pair in pairs if folded >= {end.casefold() for end in pair}]
    return relations


def _mapping(names: Any) -> dict[str, Any]:
    return names if isinstance(names, dict) else {}
