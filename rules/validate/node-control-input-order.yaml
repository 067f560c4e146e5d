summary: A node's control inputs come after all its data inputs.
subject: node_wiring
require: {data_after_control: {empty: true}}
warn_when: {imported: false}
replaces: [node-no-kernel, node-ambiguous-kernel, node-broken-kernel]
message: "a control input comes before these data inputs: {data_after_control}"
help: "move the inputs that start with ^ to the end"
examples:
  - {input: 'name: "n" op: "Neg" input: ["^a", "b"]', finds: ["error: a control input comes before these data inputs: b"]}
  - {input: 'name: "n" op: "Neg" input: ["b", "^a"]', finds: []}
