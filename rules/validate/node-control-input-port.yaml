summary: A control input names a node, not one of its outputs.
subject: node_wiring
require: {controls_with_port: {empty: true}}
warn_when: {imported: false}
replaces: [node-no-kernel, node-ambiguous-kernel, node-broken-kernel]
message: "a control input names an output: {controls_with_port}"
help: "remove the colon and what follows it"
examples:
  - {input: 'name: "n" op: "NoOp" input: "^a:0"', finds: ["error: a control input names an output: ^a:0"]}
  - {input: 'name: "n" op: "NoOp" input: "^a"', finds: []}
