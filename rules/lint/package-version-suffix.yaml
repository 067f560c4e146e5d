summary: A package ends in a version.
subject: file_declaration
tags: [style]
buf: [PACKAGE_VERSION_SUFFIX]
severity: warning
when: {file.package: {empty: false}}
require:
  file.package: {matches: '\.v0*[1-9]\d*(test\w*|(p0*[1-9]\d*)?(alpha|beta)(0*[1-9]\d*)?)?$'}
message: "the package {file.package} does not end in a version"
help: "end it in a part such as v1, v2beta1 or v1p1alpha"
examples:
  - schema: "package shop;"
    finds: ["warning: the package shop does not end in a version"]
  - schema: "package shop.v0;"
    finds: ["warning: the package shop.v0 does not end in a version"]
  - schema: "package shop.v1p1beta2;"
    finds: []
