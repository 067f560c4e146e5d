summary: No type, enum value or part of a Java package is a Java keyword.
subject: declared_name
tags: [hazards]
severity: warning
lookup: {keywords: {table: generated-names, at: [java_keywords]}}
when: {role: {in: [message, enum, enum value, Java package]}, name: {in: $keywords}}
replaces: [name-python-keyword]
message: "the {role} name {name} is a Java keyword, so the generated Java does not compile"
help: "rename {name}, or for a package set a java_package without it"
examples:
  - schema: "package shop.public.v1;"
    finds:
      - "warning: the Java package name public is a Java keyword, so the generated Java does not compile"
  - schema: "enum Size { unknown = 0; long = 1; }"
    finds:
      - "warning: the enum value name long is a Java keyword, so the generated Java does not compile"
  - schema: 'package shop.public.v1; option java_package = "shop.open.v1";'
    finds: []
  - note: the generators escape the name of a field
    schema: "message Job { bool public = 1; }"
    finds: []
