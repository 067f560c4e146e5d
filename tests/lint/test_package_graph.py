import random

from google.protobuf.descriptor_pb2 import FileDescriptorProto

from protocheck.lint.package_graph import PackageGraph
from protocheck.schema.schema import Schema


def on_cycles(edges):
    protos = [FileDescriptorProto(name=f"{n}", package=f"p{n}") for n in set().union(*edges)]
    protos += [
        FileDescriptorProto(name=f"{a}-{b}", package=f"p{a}", dependency=[f"{b}"]) for a, b in edges
    ]
    schema = Schema("test", protos, [])
    graph, files = PackageGraph(schema), schema.files
    return {(a, b) for a, b in edges if graph.import_back(files[f"{a}-{b}"], files[f"{b}"])}


def reachable(start, edges):
    found = {start}
    while more := {b for a, b in edges if a in found} - found:
        found |= more
    return found


def test_an_import_is_on_a_cycle_exactly_when_it_leads_back():
    generator = random.Random(1)
    for _ in range(200):
        edges = {tuple(generator.sample(range(8), 2)) for _ in range(10)}
        assert on_cycles(edges) == {(a, b) for a, b in edges if a in reachable(b, edges)}


def test_a_long_ring_needs_no_recursion():
    ring = {(n, (n + 1) % 3000) for n in range(3000)}
    assert on_cycles(ring) == ring
