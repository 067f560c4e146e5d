summary: A message holds only fields that its schema has.
details: >
  A name in text format, JSON or YAML is an error, since parsers refuse it. A number in binary data
  is a warning: readers skip it, but the writer had another version of the schema, or another type.
  So is a reserved name in text format, which the specification lets parsers skip, though
  Python and Java refuse it.
subject: message_unknown
when: {what: field}
warn_when: {any: [{is_number: true}, {is_reserved: true}]}
replaces:
  [node-missing-attr, node-attr-wrong-kind, node-attr-below-minimum, node-input-count, node-no-kernel,
   node-broken-kernel]
message: "{owner} has no field {name}{remark}"
help: "correct it, or pass the type and the version of the schema that wrote it{suggestion}"
examples:
  - schema: "message Job { int32 size = 1; }"
    type: Job
    input: "sise: 3"
    finds: ["error: Job has no field sise"]
  - schema: "message Job { int32 size = 1; }"
    type: Job
    input: "size: 3"
    finds: []
  - schema: 'message Job { reserved "size"; }'
    type: Job
    input: "size: 3"
    finds:
      - "warning: Job has no field size; the name is reserved, so some parsers drop it and others refuse it"
  - schema: "message Job { string size = 1; }"
    type: Job
    binary: "08 03"
    finds: ["warning: Job has no field 1 that is encoded like this; the data does not fit size"]
