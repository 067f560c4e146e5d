summary: The files of a package agree on ruby_package.
subject: file_setting
tags: [style]
buf: [PACKAGE_SAME_RUBY_PACKAGE]
severity: warning
when: {name: ruby_package}
require: {value: $usual}
message: "{name} is {value} here, but {usual} in {usual_file.name}"
help: "give every file of {file.package} the same {name}"
examples:
  - schema:
      job.proto: 'package shop; option ruby_package = "Shop";'
      run.proto: "package shop;"
    finds: ['warning: ruby_package is unset here, but "Shop" in job.proto']
  - schema:
      job.proto: 'package shop; option ruby_package = "Shop";'
      run.proto: 'package shop; option ruby_package = "Shop";'
    finds: []
