summary: A field that has a deprecated type is deprecated too.
subject: field_declaration
tags: [hazards]
severity: warning
when: {value_type.deprecated: true}
require: {within_deprecated: true}
message: "{name} is not deprecated, but its type {value_type.full_name} is"
help: "mark {name} [deprecated = true], and add a field of the type that succeeds {value_type.name}"
examples:
  - schema: "message Old { option deprecated = true; } message Job { map<string, Old> parts = 1; }"
    finds: ["warning: parts is not deprecated, but its type Old is"]
  - schema: "message Old { option deprecated = true; } message Job { Old part = 1 [deprecated = true]; }"
    finds: []
  - schema: "message Old { option deprecated = true; } message Job { option deprecated = true; Old part = 1; }"
    finds: []
