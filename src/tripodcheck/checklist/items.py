"""The items of each guideline, in this project's own words."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal

import yaml

from tripodcheck.results import Answer, Item, Why

NOT_STATED = "Not stated."


@dataclass(frozen=True)
class Requirement:
    """`applies_to` is D for development or E for evaluation. `asks` lists the core elements.

    `add` says what an author must write. `rests_on` names the TRIPOD+AI items behind another guideline's.
    """

    id: str
    section: str
    topic: str
    asks: Sequence[str]
    applies_to: Literal["D", "E", "both"] = "both"
    only_if: str | None = None
    add: str = ""
    rests_on: Sequence[str] = ()

    @property
    def fix(self) -> str:
        excuse = f" Unless {self.only_if}, mark it `not_applicable`, with the reason."
        return f"Add {self.add} (`checklist.{self.id}` in the protocol).{excuse if self.only_if else ''}"

    def answered(self, answer: Answer, why: Why = "not_provided") -> Item:
        asks = ". ".join(self.asks) + "."
        question: dict[str, Any] = {"section": self.section, "topic": self.topic, "asks": asks}
        return Item(**dict(answer), **question, why=why if answer.verdict == "missing" else None)


@cache
def _read(name: str) -> tuple[Requirement, ...]:
    items = yaml.load(Path(__file__).with_name(name).read_bytes(), yaml.CBaseLoader)
    return tuple(Requirement(**item) for item in items)


def tripod_ai() -> tuple[Requirement, ...]:
    return _read("tripod-ai.yaml")


def tripod_ai_abstracts() -> tuple[Requirement, ...]:
    return _read("tripod-ai-abstracts.yaml")


def probast_ai() -> tuple[Requirement, ...]:
    return _read("probast-ai.yaml")
