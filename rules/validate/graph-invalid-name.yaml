summary: A node at the top level of a graph has a name that TensorFlow accepts.
details: A leading underscore passes, as it does in the graphs that the runtime makes for itself.
subject: node_wiring
when: {level: top_level}
require: {name: {matches: '\A[A-Za-z0-9._][A-Za-z0-9._/-]*(>[A-Za-z0-9.][A-Za-z0-9._/-]*)*\Z'}}
message: "the node's name is empty, or has a character that TensorFlow refuses"
help: "start with a letter, a digit or a dot, and go on with those, _, - and /"
examples:
  - input: 'node { name: "my node" op: "NoOp" }'
    finds: ["error: the node's name is empty, or has a character that TensorFlow refuses"]
  - {input: 'node { name: "block-1/my_node" op: "NoOp" }', finds: []}
