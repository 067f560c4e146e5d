summary: The files of a package agree on swift_prefix.
subject: file_setting
tags: [style]
buf: [PACKAGE_SAME_SWIFT_PREFIX]
severity: warning
when: {name: swift_prefix}
require: {value: $usual}
message: "{name} is {value} here, but {usual} in {usual_file.name}"
help: "give every file of {file.package} the same {name}"
examples:
  - schema:
      job.proto: 'package shop; option swift_prefix = "Shop";'
      run.proto: "package shop;"
    finds: ['warning: swift_prefix is unset here, but "Shop" in job.proto']
  - schema:
      job.proto: 'package shop; option swift_prefix = "Shop";'
      run.proto: 'package shop; option swift_prefix = "Shop";'
    finds: []
