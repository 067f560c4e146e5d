from __future__ import annotations

from importlib import import_module

from protocheck.findings.report import Report

# Each is a module here with `render(report, colour) -> str`.
FORMATS = {"text": "text", "json": "json_report"}


def render(report: Report, format_name: str, *, colour: bool = False) -> str:
    module = import_module(f"protocheck.report.{FORMATS[format_name]}")
    return str(module.render(report, colour))
