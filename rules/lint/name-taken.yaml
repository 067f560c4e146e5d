summary: No name is one that generated code has for itself.
subject: declared_name
tags: [hazards]
severity: warning
lookup: {taken_by: {table: generated-names, at: [taken, $role, $name]}}
when: {taken_by: {set: true}}
require: {name: UNRECOGNIZED, in_closed_enum: true}   # Java adds it to open enums only
message: "the {role} name {name} collides with {taken_by}"
help: "rename {name} before it is released"
examples:
  - schema: "message Job { string descriptor = 1; }"
    finds: ["warning: the field name descriptor collides with getDescriptor() in Java"]
  - schema: "enum State { UNKNOWN = 0; UNRECOGNIZED = 1; }"
    finds:
      - "warning: the enum value name UNRECOGNIZED collides with the value that Java adds to an open enum"
  - schema: 'syntax = "proto2"; enum State { UNKNOWN = 0; UNRECOGNIZED = 1; }'
    finds: []
  - schema: "message Job { string job_descriptor = 1; string builder = 2; }"
    finds: []
