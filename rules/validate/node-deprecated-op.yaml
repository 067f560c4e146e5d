summary: A graph uses no op that was removed by its producer's version.
details: >
  TensorFlow refuses the op if the graph's `versions.producer` is at least the version in the op's
  deprecation, and logs a warning otherwise. A node alone has no producer, and gets the warning.
subject: node
when: {op.deprecated_since: {set: true}}
warn_when:
  any: [{producer: {set: false}}, {producer: {below: $op.deprecated_since}}, {imported: false}]
message: "{op.name} is deprecated, and refused in graphs from producer version {op.deprecated_since} on"
help: "replace it: {deprecation_note}"
examples:
  - op: &op 'name: "Old" deprecation { version: 9 explanation: "Use New" }'
    input: 'node { name: "n" op: "Old" } versions { producer: 9 }'
    finds: ["error: Old is deprecated, and refused in graphs from producer version 9 on"]
  - op: *op
    input: ['node { name: "n" op: "Old" } versions { producer: 8 }', 'name: "n" op: "Old"']
    finds:
      - "warning: Old is deprecated, and refused in graphs from producer version 9 on"
      - "warning: Old is deprecated, and refused in graphs from producer version 9 on"
  - {op: 'name: "Old"', input: 'node { name: "n" op: "Old" } versions { producer: 9 }', finds: []}
