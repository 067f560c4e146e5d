summary: No two nodes of a graph, or of a function, have one name.
subject: node_wiring
when: {name_is_repeated: true}
warn_when: {imported: false}
replaces: [graph-cycle]
message: "an earlier node has the same name"
help: "rename one of them, and the inputs that mean it"
examples:
  - input: 'node { name: "a" op: "NoOp" } node { name: "a" op: "NoOp" }'
    finds: ["error: an earlier node has the same name"]
  - {input: 'node { name: "a" op: "NoOp" } node { name: "A" op: "NoOp" }', finds: []}
