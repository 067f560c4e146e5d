summary: An enum's name is PascalCase.
subject: enum_declaration
tags: [style]
buf: [ENUM_PASCAL_CASE]
severity: warning
require: {name: $pascal_case}
message: "the enum name {name} is not PascalCase"
help: "name it {pascal_case}"
examples:
  - schema: "enum job_state { A = 0; }"
    finds: ["warning: the enum name job_state is not PascalCase"]
  - schema: "enum JobState { A = 0; }"
    finds: []
