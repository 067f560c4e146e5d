summary: No field is required.
details: >
  A parser rejects the whole message when a required field is missing, so every writer has to set
  it for as long as any old reader runs.
subject: field_declaration
tags: [hazards]
buf: [FIELD_NOT_REQUIRED]
severity: warning
require: {field.cardinality: {not: required}}
message: "{name} is required, so it can never be dropped"
help: "make {name} optional and check it in code; keep setting it until every reader has the change"
examples:
  - schema: 'syntax = "proto2"; message Job { required int32 id = 1; }'
    finds: ["warning: id is required, so it can never be dropped"]
  - schema: 'edition = "2023"; message Job { int32 id = 1 [features.field_presence = LEGACY_REQUIRED]; }'
    finds: ["warning: id is required, so it can never be dropped"]
  - schema: 'syntax = "proto2"; message Job { optional int32 id = 1; }'
    finds: []
