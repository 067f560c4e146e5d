summary: The files of a package agree on php_namespace.
subject: file_setting
tags: [style]
buf: [PACKAGE_SAME_PHP_NAMESPACE]
severity: warning
when: {name: php_namespace}
require: {value: $usual}
message: "{name} is {value} here, but {usual} in {usual_file.name}"
help: "give every file of {file.package} the same {name}"
examples:
  - schema:
      job.proto: 'package shop; option php_namespace = "Shop";'
      run.proto: "package shop;"
    finds: ['warning: php_namespace is unset here, but "Shop" in job.proto']
  - schema:
      job.proto: 'package shop; option php_namespace = "Shop";'
      run.proto: 'package shop; option php_namespace = "Shop";'
    finds: []
