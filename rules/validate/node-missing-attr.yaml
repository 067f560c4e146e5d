summary: A node has every attr of its op that has no default.
subject: node_attr
require: {value_type: {set: true}}
warn_when: {imported: false}
replaces: [node-no-kernel, node-ambiguous-kernel, node-broken-kernel]
message: "{op.name} needs the attr {name} ({attr.type}), which has no default"
help: 'add attr {{ key: "{name}" value {{ ... }} }}'
examples:
  - op: 'name: "Scale" attr { name: "by" type: "int" }'
    input: 'name: "n" op: "Scale"'
    finds: ["error: Scale needs the attr by (int), which has no default"]
  - op: 'name: "Scale" attr { name: "by" type: "int" default_value { i: 1 } }'
    input: 'name: "n" op: "Scale"'
    finds: []
