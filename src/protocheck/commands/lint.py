"""Implements `protocheck lint`, which asks whether a schema is sound and safe to evolve."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache

from protocheck.commands.arguments import StrPath, listed, settings_for, source_name, source_options
from protocheck.commands.run import Run
from protocheck.config.policy import with_buf_yaml
from protocheck.config.settings import LINT_SETS, Settings, parse_lint_sets
from protocheck.engine.catalogue import Family
from protocheck.engine.hits import Hit, Verdict
from protocheck.engine.judge import RuleSet, gather
from protocheck.engine.rule import Rule
from protocheck.findings.model import Finding, fingerprint
from protocheck.findings.report import Report
from protocheck.findings.scope import ReportScope
from protocheck.lint.conventions import Conventions
from protocheck.lint.subject import LintSubject
from protocheck.lint.subjects import SUBJECTS, lint_subjects
from protocheck.schema.file import File
from protocheck.schema.schema import Schema
from protocheck.support.notices import notice
from protocheck.support.yaml_nodes import Node


def check_lint(
    source: StrPath | None = None,
    against: StrPath | Iterable[StrPath] | None = None,
    *,
    sets: str | Iterable[str] | None = None,
    include: StrPath | Iterable[StrPath] | None = None,
    config: StrPath | None = None,
    rules: StrPath | Iterable[StrPath] | None = None,
) -> Report:
    """Find what makes the schema `source` unsound, or hard to evolve.

    With `against`, report only the findings that none of those versions has. `sets` names the
    rule sets: `hazards`, `style` or `all`. Sources are spelled as on the command line. What is
    left out comes from protocheck.yaml, else from the command's defaults.
    """
    settings = settings_for(config, rules)
    settings = replace(settings, include=(*settings.include, *map(source_name, listed(include))))
    if sets is not None:
        settings = replace(settings, lint_sets=parse_lint_sets(listed(sets)))
    olds = [source_name(old) for old in listed(against)]
    return lint_report(settings, None if source is None else source_name(source), olds)


def lint_report(
    settings: Settings, source: str | None, against: Sequence[str], *, staged: bool = False
) -> Report:
    """Lint the source, and leave out each finding that one of the `against` versions has too."""
    from protocheck.sources.load import Loader

    loader = Loader(source, source_options(settings, staged=staged), against or None)
    settings = with_buf_yaml(settings, loader.new)
    run = Run(settings)
    rules = run.rules("lint", by_default=lambda rule: _runs_by_default(rule, settings.lint_sets))
    histories = loader.comparisons(whole=True) if against else [[one] for one in loader.schemas()]

    @cache
    def conventions_of(file: File) -> Conventions:
        section = run.policy.buf_section("lint", LintSubject(file).scope())
        return section.conventions if section else Conventions()

    hits: list[Hit] = []
    for *olds, schema in histories:
        _say_if_comments_are_unknown(schema, rules)
        earlier = (verdict for old in olds for verdict in _verdicts(old, rules, conventions_of))
        known = set(map(_fingerprint, earlier))
        verdicts = _verdicts(schema, rules, conventions_of)
        selected = run.policy.select(gather(v for v in verdicts if _fingerprint(v) not in known))
        schema.origin.prepare(_files_of(selected))
        hits += selected
    saw_everything = not against and not settings.paths
    report = run.policy.report(hits, [rule.id for rule in rules.rules if saw_everything])
    files = sum(len(versions[-1].judged) for versions in histories)
    report.scope = ReportScope(files, unread_imports=sorted(loader.unread_imports))
    if olds := histories[0][:-1]:
        report.findings = [replace(finding, old=olds[-1].label) for finding in report.findings]
    return report


def _runs_by_default(rule: Rule, chosen_sets: Sequence[str]) -> bool:
    """Tell whether a rule is in one of the chosen sets. One that names no set always runs."""
    sets = [tag for tag in rule.tags if tag in (*LINT_SETS, "opt-in")]
    return not sets or any(name in chosen_sets for name in sets)


def _verdicts(
    schema: Schema,
    rules: RuleSet,
    conventions_of: Callable[[File], Conventions] = lambda _: Conventions(),
) -> Iterator[Verdict]:
    for subject in lint_subjects(schema, rules):
        subject.conventions = conventions_of(subject.about.file)
        yield from rules.verdicts(subject)


def _fingerprint(verdict: Verdict) -> str:
    return fingerprint(verdict.rule.id, verdict.subject.element(), verdict.subject.changed_values())


def _files_of(hits: Iterable[Hit]) -> set[str]:
    return {path for hit in hits if (path := hit.subject.scope().import_path)}


def _say_if_comments_are_unknown(schema: Schema, rules: RuleSet) -> None:
    if any("comments" in rule.tags for rule in rules.rules):
        files = schema.judged.values()
        schema.origin.prepare(list(schema.judged))
        if files and not any(file.source.location(()) for file in files):
            notice(f"{schema.label} holds no comments, so the rules on comments judged nothing")


def _run_example(example: Mapping[str, Node], rules: RuleSet) -> Iterator[Finding]:
    from protocheck.compiler.inline import example_schema

    off = example["without"].texts() if "without" in example else []
    rules = RuleSet(rule for rule in rules.rules if rule.id not in off)
    schema = example_schema("example", example["schema"])
    return (hit.finding() for hit in gather(_verdicts(schema, rules)))


FAMILY = Family(SUBJECTS, ("schema", "without"), _run_example)
