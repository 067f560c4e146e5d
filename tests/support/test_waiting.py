import sys
from pathlib import Path

from protocheck.support.waiting import import_until, needed_next


def test_modules_are_imported_in_order_and_only_while_a_wait_lasts(monkeypatch):
    names = ["waiting_first", "waiting_second", "waiting_third"]
    for name in names:
        Path(f"{name}.py").touch()
    monkeypatch.syspath_prepend(Path.cwd())

    def imported():
        return [name for name in names if name in sys.modules]

    with needed_next(names):
        import_until(lambda: True)
        assert imported() == []
        import_until(lambda: len(imported()) == 2)
    import_until(lambda: False)
    assert imported() == names[:2]
