"""Remarks that are no findings. The command line prints them; a library caller may log them."""

import logging

NOTICES = logging.getLogger("protocheck")
PROGRESS = logging.getLogger("protocheck.progress")


def notice(text: str) -> None:
    NOTICES.info("%s", text)


def progress(text: str) -> None:
    """A status that the next one overwrites. An empty text clears it."""
    PROGRESS.debug("%s", text)
