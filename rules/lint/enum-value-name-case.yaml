summary: An enum value's name is UPPER_SNAKE_CASE.
subject: enum_value_declaration
tags: [style]
buf: [ENUM_VALUE_UPPER_SNAKE_CASE]
severity: warning
require: {name: $upper_snake_case}
message: "the enum value name {name} is not UPPER_SNAKE_CASE"
help: "name it {upper_snake_case}"
examples:
  - schema: "enum State { notSet = 0; }"
    finds: ["warning: the enum value name notSet is not UPPER_SNAKE_CASE"]
  - schema: "enum State { NOT_SET = 0; }"
    finds: []
