import pytest

from tests.exactness.check import disagreements
from tests.helpers import needs_exact_runtime


@needs_exact_runtime
@pytest.mark.parametrize("first_seed", range(0, 300, 50))
def test_rules_agree_with_the_runtime(first_seed):
    seeds = range(first_seed, first_seed + 50)
    assert [problem for seed in seeds for problem in disagreements(seed)] == []
