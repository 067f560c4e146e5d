summary: The files of a package lie in one folder.
subject: file_setting
tags: [style]
buf: [PACKAGE_SAME_DIRECTORY]
severity: warning
when: {name: folder}
require: {value: $usual}
message: "this file of {file.package} is in the folder {value}, but {usual_file.name} is in {usual}"
help: "move it to {usual}"
examples:
  - without: package-folder-mismatch
    schema:
      shop/job.proto: "package shop;"
      misc/run.proto: "package shop;"
    finds: ['warning: this file of shop is in the folder "misc", but shop/job.proto is in "shop"']
  - without: package-folder-mismatch
    schema:
      shop/job.proto: "package shop;"
      shop/run.proto: "package shop;"
    finds: []
