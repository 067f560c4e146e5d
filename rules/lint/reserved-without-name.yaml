summary: A reserved number has its name reserved too.
details: >
  JSON and text format go by name, so a new field that takes the old name reads old documents as
  its own.
subject: numbering
tags: [hazards]
severity: warning
when: {reserved_sizes: {some: {below: 5}}}   # a longer range is set aside, not retired
require: {reserved_names: {empty: false, count: {min: $reserved_single_count}}}
message: "{name} reserves {reserved} without a name for each; reserved names: {reserved_names}"
help: 'add `reserved "old_name";` to {name} for each of those numbers that had a name'
examples:
  - schema: "message Job { int32 id = 1; reserved 2; }"
    finds: ["warning: Job reserves 2 without a name for each; reserved names: none"]
  - schema: 'enum State { STATE_UNSPECIFIED = 0; reserved 1, 3; reserved "PAUSED"; }'
    finds: ["warning: State reserves 1, 3 without a name for each; reserved names: PAUSED"]
  - schema: 'message Job { int32 id = 1; reserved 2; reserved "owner"; }'
    finds: []
  - note: a block that is set aside
    schema: "message Job { int32 id = 1; reserved 100 to 199; }"
    finds: []
