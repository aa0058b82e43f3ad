"""Run every guard over a batch of essays."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from aes.model.guards.findings import Findings
from aes.model.guards.language import read_language
from aes.model.guards.repeats import repeated
from aes.model.guards.source import Source
from aes.model.guards.topic import Topic
from aes.model.guards.twins import find_twins, signatures
from aes.model.guards.words import Mask, Words
from aes.model.result import Flag
from aes.text.tokens import Tokens

# The share of honest essays that may be withheld: in all, and at least and at most for their topic.
_HONEST_RATE, _TOPIC_RATES = 0.0095, (0.0005, 0.009)


@dataclass(frozen=True)
class Screening:
    kept: Mask  # per token: what the model should score
    flags: list[tuple[Flag, ...]]  # per essay
    padding: Mask  # per token: what it should score too, if the teacher finds that it belongs

    @classmethod
    def of(cls, findings: Findings, texts: Sequence[str]) -> "Screening":
        return cls(findings.kept(), findings.flags(texts), findings.shown("padding"))


@dataclass(frozen=True)
class Guards:
    source: Source | None = None
    topic: Topic | None = None

    @classmethod
    def fit(cls, tokens: Tokens, texts: Sequence[str], task: str = "") -> tuple["Guards", Screening]:
        """Uses no marks. Each training essay is screened as if it had been held out."""
        findings, prose = _read_prose(tokens)
        source = Source.fit(task, prose) if task.strip() and len(prose) else None
        _read_source(findings, prose, source)
        # Of each set of twins only one counts, or a much-copied essay would pass for the topic.
        twin, _ = find_twins(signatures(tokens))
        trusted = ~findings.withheld & (twin < np.arange(tokens.essays)) & (prose.counts > 0)
        rate = np.clip(_HONEST_RATE - findings.withheld.sum() / max(tokens.essays, 1), *_TOPIC_RATES)
        topic = Topic.fit(prose, trusted, rate)
        _read_topic(findings, prose, topic, trusted)
        return cls(source, topic), Screening.of(findings, texts)

    def screen(self, tokens: Tokens, texts: Sequence[str]) -> Screening:
        findings, prose = _read_prose(tokens)
        _read_source(findings, prose, self.source)
        _read_topic(findings, prose, self.topic)
        return Screening.of(findings, texts)


def _read_prose(tokens: Tokens) -> tuple[Findings, Words]:
    """The checks that need no training, and the English sentences that they leave for the others."""
    words = Words.of(tokens)
    findings = Findings(words)
    repeats = repeated(words)
    findings.drop("repeats", words, repeats)
    language = read_language(words)
    findings.withhold("not-english", language.foreign)
    findings.withhold("scrambled", language.scrambled)
    prose = ~findings.withheld[words.essay] & ~repeats
    findings.drop("noise", words, language.noise & prose)
    return findings, words.keep(prose & ~language.noise)


def _read_source(findings: Findings, prose: Words, source: Source | None) -> None:
    if source:
        copied, mostly, beyond_quoting = source.read(prose)
        findings.withhold("copied", beyond_quoting)
        findings.show("copied", prose, copied & beyond_quoting[prose.essay])
        findings.show("quoted", prose, copied & (mostly & ~beyond_quoting)[prose.essay])


def _read_topic(findings: Findings, prose: Words, topic: Topic | None, own: Mask | None = None) -> None:
    if topic:
        padding, off_topic = topic.read(prose, own)
        findings.drop("padding", prose, padding & ~findings.withheld[prose.essay])
        findings.withhold("off-topic", off_topic & ~findings.withheld)
        findings.key_words = topic.key_words.split()
