from random import Random

from protocheck.schema.ranges import Ranges


def test_ranges_behave_as_sets_of_numbers():
    def drawn(random):
        starts = random.sample(range(-5, 30), random.randint(0, 5))
        spans = [(start, start + random.randint(0, 4)) for start in starts]
        return Ranges(spans), {n for first, last in spans for n in range(first, last + 1)}

    for seed in range(300):
        random = Random(seed)
        (one, ones), (other, others) = drawn(random), drawn(random)
        assert {n for n in range(-9, 40) if n in one - other} == ones - others
        assert (one | other).spans == Ranges.of(ones | others).spans
        assert one.first_free_from(3) == min(set(range(3, 50)) - ones)
