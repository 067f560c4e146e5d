summary: Generated code stays in its package, namespace and class.
details: Values are compared as they take effect, so spelling out a default is no change.
subject: generator_option
buf:
  - FILE_SAME_CSHARP_NAMESPACE
  - FILE_SAME_GO_PACKAGE
  - FILE_SAME_JAVA_MULTIPLE_FILES
  - FILE_SAME_JAVA_OUTER_CLASSNAME
  - FILE_SAME_JAVA_PACKAGE
  - FILE_SAME_OBJC_CLASS_PREFIX
  - FILE_SAME_PHP_CLASS_PREFIX
  - FILE_SAME_PHP_METADATA_NAMESPACE
  - FILE_SAME_PHP_NAMESPACE
  - FILE_SAME_RUBY_PACKAGE
  - FILE_SAME_SWIFT_PREFIX
when:
  name:
    in:
      - csharp_namespace
      - go_package
      - java_multiple_files
      - java_outer_classname
      - java_package
      - objc_class_prefix
      - php_class_prefix
      - php_metadata_namespace
      - php_namespace
      - ruby_package
      - swift_prefix
breaks: [file]
message: "{name} changed from {old_value} to {new_value}"
help: "keep {name} at {old_value}"
examples:
  - old: "package jobs;"
    new: 'package jobs; option java_package = "com.example.jobs";'
    finds: ['error: java_package changed from "jobs" to "com.example.jobs"']
  - old: "package jobs;"
    new: 'package jobs; option java_package = "jobs"; option java_outer_classname = "Example";'
    finds: []
