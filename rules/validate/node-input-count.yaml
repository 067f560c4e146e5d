summary: A node has as many data inputs as its op takes with those attrs.
subject: node_wiring
when: {input_count: {set: true}, expected_count: {set: true}}
require: {input_count: $expected_count}
warn_when: {imported: false}
replaces: [node-no-kernel, node-ambiguous-kernel, node-broken-kernel]
message: "the data inputs of {op_name} should number {expected_count} ({expected_inputs}), not {input_count}"
help: "add or remove inputs, or correct the attr that gives the length of a list"
examples:
  - op: &op 'name: "Sum" input_arg { name: "xs" type: DT_FLOAT number_attr: "N" } attr { name: "N" type: "int" has_minimum: true }'
    input: 'name: "n" op: "Sum" input: ["a", "^b"] attr { key: "N" value { i: 2 } }'
    finds: ["error: the data inputs of Sum should number 2 (2 for xs), not 1"]
  - {op: *op, input: 'name: "n" op: "Sum" input: ["a", "b", "^c"] attr { key: "N" value { i: 2 } }', finds: []}
