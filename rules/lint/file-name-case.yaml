summary: A file's name is lower_snake_case.
subject: file_declaration
tags: [style]
buf: [FILE_LOWER_SNAKE_CASE]
severity: warning
require: {stem: $lower_snake_stem}
message: "the file name {stem}.proto is not lower_snake_case"
help: "name it {lower_snake_stem}.proto"
examples:
  - schema:
      JobStep.proto: "package shop;"
    finds: ["warning: the file name JobStep.proto is not lower_snake_case"]
  - schema:
      job_step.proto: "package shop;"
    finds: []
