summary: A field's name is lower_snake_case.
subject: field_declaration
tags: [style]
buf: [FIELD_LOWER_SNAKE_CASE]
severity: warning
require: {name: $lower_snake_case}
message: "the field name {name} is not lower_snake_case"
help: "name it {lower_snake_case}"
examples:
  - schema: "message Job { int32 runID = 1; }"
    finds: ["warning: the field name runID is not lower_snake_case"]
  - schema: "message Job { int32 run_id = 1; }"
    finds: []
