from __future__ import annotations

from protocheck.engine.subject import Scope, Subject
from protocheck.findings.model import Place
from protocheck.schema.element import Element
from protocheck.schema.file import File
from protocheck.support.facts import fact


class LintSubject(Subject):
    """What every lint subject has: the element that its findings are about."""

    def __init__(self, about: Element) -> None:
        self.about = about

    def element(self) -> str:
        return self.about.full_name

    def scope(self) -> Scope:
        path = self.about.import_path
        return Scope(self.about.schema.origin.path(path), path, self.about.package)

    def place(self) -> Place:
        if self.about is not self.file:
            return self.about.place()
        return self.file.place(self.file.proto.PACKAGE_FIELD_NUMBER)

    def versions(self) -> tuple[str | None, str | None]:
        return None, self.about.schema.label

    @fact
    def file(self) -> File:
        """The file that it is in."""
        return self.about.file

    @fact
    def has_source(self) -> bool:
        """Whether comments are known, which they are not in a wheel or a bare descriptor set."""
        return self.file.source.location(()) is not None


def enclosing(element: Element) -> list[Element]:
    """The declarations around an element, innermost first, without its file."""
    around = []
    while (element := element.parent) is not element.file:
        around.append(element)
    return around
