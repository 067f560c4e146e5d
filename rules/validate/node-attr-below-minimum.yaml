summary: An int attr, or the length of a list attr, reaches the op's minimum.
subject: node_attr
when: {failed_check: minimum}
warn_when: {imported: false}
replaces: [node-no-kernel, node-ambiguous-kernel, node-broken-kernel]
message: "attr {name} of {op.name} is {amount}, below the minimum of {attr.minimum}"
help: "bring {name} up to {attr.minimum} or more"
examples:
  - op: &op 'name: "Zip" attr { name: "Ts" type: "list(type)" has_minimum: true minimum: 1 }'
    input: 'name: "n" op: "Zip" attr { key: "Ts" value { list {} } }'
    finds: ["error: attr Ts of Zip is a list of 0, below the minimum of 1"]
  - op: *op
    input: 'name: "n" op: "Zip" attr { key: "Ts" value { list { type: DT_BOOL } } }'
    finds: []
