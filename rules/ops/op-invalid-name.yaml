summary: An op's name is in CamelCase.
details: >
  It starts with a capital and goes on with letters, digits and underscores. `>` separates
  namespaces, and a leading underscore marks an internal op, whose name is free.
subject: op
require:
  op.name: {matches: '^(_|[A-Z][A-Za-z0-9_]*(>[A-Z][A-Za-z0-9_]*)*\Z)'}
message: 'TensorFlow refuses the op name "{op.name}"'
help: "start it with a capital, and use only letters, digits and underscores"
examples:
  - {op: 'name: "zero_out"', finds: ['error: TensorFlow refuses the op name "zero_out"']}
  - {op: 'name: "Acme>ZeroOut"', finds: []}
