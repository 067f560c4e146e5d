summary: The files of a package agree on go_package.
subject: file_setting
tags: [style]
buf: [PACKAGE_SAME_GO_PACKAGE]
severity: warning
when: {name: go_package}
require: {value: $usual}
message: "{name} is {value} here, but {usual} in {usual_file.name}"
help: "give every file of {file.package} the same {name}"
examples:
  - schema:
      job.proto: 'package shop; option go_package = "example.com/shop";'
      run.proto: "package shop;"
    finds: ['warning: go_package is unset here, but "example.com/shop" in job.proto']
  - schema:
      job.proto: 'package shop; option go_package = "example.com/shop";'
      run.proto: 'package shop; option go_package = "example.com/shop";'
    finds: []
