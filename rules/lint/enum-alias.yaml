summary: An enum has one name for each number.
subject: enum_declaration
tags: [style]
buf: [ENUM_NO_ALLOW_ALIAS]
severity: warning
when: {enum.options.allow_alias: true}
message: "{name} allows aliases"
help: "keep one name for each number of {name}, and drop allow_alias"
examples:
  - schema: "enum State { option allow_alias = true; IDLE = 0; WAITING = 0; }"
    finds: ["warning: State allows aliases"]
  - schema: "enum State { IDLE = 0; WAITING = 1; }"
    finds: []
