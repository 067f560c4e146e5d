summary: The files in a folder have one package.
subject: file_setting
tags: [style]
buf: [DIRECTORY_SAME_PACKAGE]
severity: warning
when: {name: package}
require: {value: $usual}
message: "the package is {value} here, but {usual} in {usual_file.name}"
help: "move the file to a folder for its own package"
examples:
  - without: package-folder-mismatch
    schema:
      shop/job.proto: "package shop;"
      shop/bill.proto: "package billing;"
    finds: ['warning: the package is "billing" here, but "shop" in shop/job.proto']
  - without: package-folder-mismatch
    schema:
      shop/job.proto: "package shop;"
      shop/run.proto: "package shop;"
    finds: []
