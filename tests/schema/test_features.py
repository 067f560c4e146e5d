from protocheck.schema.runtime import has_presence, is_map
from tests.exactness.check import draw_pair


def test_resolved_features_are_those_of_the_runtime():
    for seed in range(100):
        _, (schema, _), (version, _) = draw_pair(seed)
        for message in schema.judged["p.proto"].messages:
            described = version.pool.FindMessageTypeByName(message.full_name)
            for field, actual in zip(message.fields, described.fields, strict=True):
                assert (field.cardinality in ("optional", "required")) == has_presence(actual)
                assert (field.cardinality == "map") == is_map(actual)
                assert field.delimited == (actual.type == actual.TYPE_GROUP)
                assert field.packed == getattr(actual, "is_packed", field.packed)
                assert field.json_name == actual.json_name
