"""Runs protocheck as `python -m protocheck`."""

from protocheck.cli.main import run_and_exit

run_and_exit()
