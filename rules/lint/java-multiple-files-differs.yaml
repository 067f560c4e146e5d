summary: The files of a package agree on java_multiple_files.
subject: file_setting
tags: [style]
buf: [PACKAGE_SAME_JAVA_MULTIPLE_FILES]
severity: warning
when: {name: java_multiple_files}
require: {value: $usual}
message: "{name} is {value} here, but {usual} in {usual_file.name}"
help: "give every file of {file.package} the same {name}"
examples:
  - schema:
      job.proto: "package shop; option java_multiple_files = true;"
      run.proto: "package shop;"
    finds: ["warning: java_multiple_files is unset here, but true in job.proto"]
  - schema:
      job.proto: "package shop; option java_multiple_files = true;"
      run.proto: "package shop; option java_multiple_files = true;"
    finds: []
