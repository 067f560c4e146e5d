summary: A message's name is PascalCase.
subject: message_declaration
tags: [style]
buf: [MESSAGE_PASCAL_CASE]
severity: warning
require: {name: $pascal_case}
message: "the message name {name} is not PascalCase"
help: "name it {pascal_case}"
examples:
  - schema: "message job_step {}"
    finds: ["warning: the message name job_step is not PascalCase"]
  - schema: "message JobStep {}"
    finds: []
