summary: A nested type is not named like a message around it.
subject: declared_name
tags: [hazards]
severity: warning
when: {role: {in: [message, enum]}, name: {in: $enclosing_names}}
message: "the {role} {name} is nested in a message of that name, so the generated Java does not compile"
help: "rename the inner {name}"
examples:
  - schema: "message Job { message Step { message Job {} } }"
    finds:
      - "warning: the message Job is nested in a message of that name, so the generated Java does not compile"
  - schema: "message Job { message Step {} } message Step {}"
    finds: []
