summary: An enum's first value is 0.
subject: enum_value_declaration
tags: [style]
buf: [ENUM_FIRST_VALUE_ZERO]
severity: warning
when: {is_first: true}
require: {value.number: 0}
message: "{enum.name} starts with {name} = {value.number}, not with 0"
help: "put {enum_prefix}UNSPECIFIED = 0 first; it becomes what an unset field reads as"
examples:
  - schema: 'syntax = "proto2"; enum State { DONE = 1; }'
    finds: ["warning: State starts with DONE = 1, not with 0"]
  - schema: 'syntax = "proto2"; enum State { STATE_UNSPECIFIED = 0; DONE = 1; }'
    finds: []
