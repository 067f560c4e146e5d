summary: A oneof's name is lower_snake_case.
subject: oneof_declaration
tags: [style]
buf: [ONEOF_LOWER_SNAKE_CASE]
severity: warning
require: {name: $lower_snake_case}
message: "the oneof name {name} is not lower_snake_case"
help: "name it {lower_snake_case}"
examples:
  - schema: "message Job { oneof Target { int32 id = 1; } optional int32 size = 2; }"
    finds: ["warning: the oneof name Target is not lower_snake_case"]
  - schema: "message Job { oneof target { int32 id = 1; } optional int32 size = 2; }"
    finds: []
