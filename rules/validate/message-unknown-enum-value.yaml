summary: A message holds only enum values that its schema has.
details: >
  A name is an error, since parsers refuse it. A number is a warning: it parses, but the code that
  reads it has no case for it.
subject: message_unknown
when: {what: enum value}
warn_when: {is_number: true}
replaces:
  [node-missing-attr, node-attr-wrong-kind, node-attr-below-minimum, node-input-count, node-no-kernel,
   node-broken-kernel]
message: "{owner} has no value {name}"
help: "correct it, or pass the version of the schema that wrote it{suggestion}"
examples:
  - schema: &job "enum State { NEW = 0; DONE = 1; } message Job { repeated State states = 1; }"
    type: Job
    input: "states: LOST states: 7"
    finds: ["error: State has no value LOST", "warning: State has no value 7"]
  - {schema: *job, type: Job, input: "states: [DONE, 1]", finds: []}
