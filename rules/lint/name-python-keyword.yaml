summary: No name is a Python keyword.
details: >
  The Python generator does not escape names: `mail.from` is a syntax error. For a method, the
  gRPC stub itself is one.
subject: declared_name
tags: [hazards]
severity: warning
lookup: {keywords: {table: generated-names, at: [python_keywords]}}
when: {role: {not_in: [oneof, package, Java package]}, name: {in: $keywords}}
message: "the {role} name {name} is a Python keyword"
help: "rename {name} before it is released; Python code cannot spell it, and needs getattr or importlib"
examples:
  - schema: "message Mail { string from = 1; }"
    finds: ["warning: the field name from is a Python keyword"]
  - schema:
      lambda/job.proto: "message Job {}"
    finds: ["warning: the folder name lambda is a Python keyword"]
  - schema: "message Mail { string sender = 1; oneof in { string type = 2; } }"
    finds: []
