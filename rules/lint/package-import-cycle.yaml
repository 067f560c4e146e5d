summary: Packages do not import each other in a cycle.
details: >
  Go refuses a cycle of packages, and neither package can be released or versioned without the
  other.
subject: import_declaration
tags: [hazards]
buf: [PACKAGE_NO_IMPORT_CYCLE]
severity: warning
require: {import_back: {set: false}}
message: "package {file.package} imports {imported.package}, which leads back to it: {import_back}"
help: "move what {file.package} and {imported.package} share into a package that imports neither"
examples:
  - schema:
      order.proto: 'package shop; import "invoice.proto";'
      invoice.proto: 'package billing; import "item.proto";'
      item.proto: "package shop;"
    finds:
      - "warning: package shop imports billing, which leads back to it: invoice.proto imports item.proto"
      - "warning: package billing imports shop, which leads back to it: order.proto imports invoice.proto"
  - schema:
      order.proto: 'package shop; import "invoice.proto";'
      invoice.proto: 'package billing; import "item.proto";'
      item.proto: "package stock;"
    finds: []
