summary: A graph has nodes.
subject: graph
severity: warning
require: {node_count: {min: 1}}
message: "the graph has no nodes"
help: "check that the right graph was written, and that the file is of this type"
examples:
  - {input: "versions { producer: 27 }", finds: ["warning: the graph has no nodes"]}
  - {input: 'node { name: "a" op: "NoOp" }', finds: []}
