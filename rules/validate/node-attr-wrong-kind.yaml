summary: An attr's value is of the kind that the op declares.
details: >
  Nothing is converted, not even an int to a float or one value to a list. An empty list, or a
  value with nothing set, fits any list type.
subject: node_attr
when: {failed_check: kind}
warn_when: {imported: false}
replaces: [node-no-kernel, node-ambiguous-kernel, node-broken-kernel]
message: "attr {name} of {op.name} is declared {attr.type}, but holds {typed_value}"
help: "give {name} a value of the declared kind; TensorFlow converts nothing"
examples:
  - op: &op 'name: "Scale" attr { name: "by" type: "float" }'
    input: 'name: "n" op: "Scale" attr { key: "by" value { i: 2 } }'
    finds: ["error: attr by of Scale is declared float, but holds the int 2"]
  - {op: *op, input: 'name: "n" op: "Scale" attr { key: "by" value { f: 2 } }', finds: []}
