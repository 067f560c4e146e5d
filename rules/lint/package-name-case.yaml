summary: Each part of a package is lower_snake_case.
subject: file_declaration
tags: [style]
buf: [PACKAGE_LOWER_SNAKE_CASE]
severity: warning
require: {file.package: $lower_snake_package}
message: "the package {file.package} is not lower_snake_case"
help: "name it {lower_snake_package}"
examples:
  - schema: "package myShop.v1;"
    finds: ["warning: the package myShop.v1 is not lower_snake_case"]
  - schema: "package my_shop.v1;"
    finds: []
