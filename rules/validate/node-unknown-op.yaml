summary: A node's op is registered, or is a function of its graph.
details: >
  Loading fails with "Op type not registered". In a function that nothing calls it is a warning,
  except in a TF2 SavedModel, whose loader reads every function.
subject: node
require: {op.known: true}
warn_when: {imported: false}
message: '{registry} has no op "{op.name}"'
help: "{op_hint}"
examples:
  - tensorflow: "2.22"
    input: 'name: "n" op: "Noop"'
    finds: ['error: tensorflow@2.22 has no op "Noop"']
  - tensorflow: "2.22"
    input: 'library { function { signature { name: "f" } node_def { name: "n" op: "Noop" } } }'
    finds: ['warning: tensorflow@2.22 has no op "Noop"']
  - input: 'node { name: "n" op: "f" } library { function { signature { name: "f" } } }'
    finds: []
