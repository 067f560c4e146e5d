summary: A JSON key stands for one field.
details: >
  A parser takes both a field's JSON name and its own name. With one key for two fields, a value
  lands in the wrong one, or the runtime refuses the schema.
subject: shared_json_key
tags: [hazards]
when: {key: {set: true}}
replaces: [generated-name-clash]
message: '{field.name} and {other.name} both answer to the JSON key "{key}"'
help: "rename {field.name}, or give one of the two another json_name"
examples:
  - schema: 'syntax = "proto2"; message Job { optional int32 run_id = 1; optional int32 runId = 2; }'
    finds: ['error: runId and run_id both answer to the JSON key "runId"']
  - schema: 'message Job { int32 run_id = 1; int32 legacy = 2 [json_name = "run_id"]; }'
    finds: ['error: legacy and run_id both answer to the JSON key "run_id"']
  - schema: 'message Job { int32 run_id = 1 [json_name = "run_id"]; int32 legacy = 2; }'
    finds: []
