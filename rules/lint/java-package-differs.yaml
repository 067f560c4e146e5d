summary: The files of a package agree on java_package.
subject: file_setting
tags: [style]
buf: [PACKAGE_SAME_JAVA_PACKAGE]
severity: warning
when: {name: java_package}
require: {value: $usual}
message: "{name} is {value} here, but {usual} in {usual_file.name}"
help: "give every file of {file.package} the same {name}"
examples:
  - schema:
      job.proto: 'package shop; option java_package = "com.example.shop";'
      run.proto: "package shop;"
    finds: ['warning: java_package is unset here, but "com.example.shop" in job.proto']
  - schema:
      job.proto: 'package shop; option java_package = "com.example.shop";'
      run.proto: 'package shop; option java_package = "com.example.shop";'
    finds: []
