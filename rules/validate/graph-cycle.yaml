summary: Nodes wait for each other only through a loop's NextIteration.
subject: graph_order
require: {cycle: {empty: true}}
warn_when: {imported: false}
message: "these nodes form a cycle: {cycle}"
help: "remove one of the inputs between them"
examples:
  - input: 'node { name: "a" op: "NoOp" input: "^b" } node { name: "b" op: "NoOp" input: "^a" }'
    finds: ["error: these nodes form a cycle: a, b"]
  - {input: 'node { name: "a" op: "Merge" input: "b" } node { name: "b" op: "NextIteration" input: "a" }', finds: []}
