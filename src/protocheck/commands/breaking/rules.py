"""Binds the rules on breaking changes to one set of settings: NEW's, or the base's."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from protocheck.breaking.judge import judge_versions
from protocheck.breaking.retired import RetiredNumbers
from protocheck.breaking.subjects.constraints import ConstraintChange
from protocheck.commands.run import Run
from protocheck.config.settings import Settings
from protocheck.engine.hits import Hit
from protocheck.engine.judge import RuleSet
from protocheck.schema.schema import Schema

if TYPE_CHECKING:
    from protocheck.lock.file import LockFile


class BreakingRules:
    """The rules that the settings switch on, and the policy that says where their hits count."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.depend_on_place = bool(settings.overrides or settings.buf)
        self.run = Run(settings)
        self.policy = self.run.policy
        rules = self.run.rules("breaking").rules
        if "constraints" not in self.policy.channels:  # their search is the only costly one
            rules = [rule for rule in rules if rule.subject is not ConstraintChange]
        self._rules = RuleSet(rules)
        self.ids = [rule.id for rule in rules]

    def find(self, versions: Sequence[Schema], locks: Sequence[LockFile]) -> list[Hit]:
        """Return every hit on a history that ends with NEW, before the policy is applied."""
        direction, runtimes = self._settings.direction, self._settings.runtimes
        retired = RetiredNumbers(locks)
        return judge_versions(versions, self._rules, direction, retired, runtimes=runtimes)
