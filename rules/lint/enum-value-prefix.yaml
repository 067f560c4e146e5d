summary: An enum value starts with its enum's name.
details: >
  Values share one scope with the other enums beside theirs, so a bare name can be used only once
  there.
subject: enum_value_declaration
tags: [style]
buf: [ENUM_VALUE_PREFIX]
severity: warning
require: {name: {starts_with: $enum_prefix}}
message: "{name} does not start with {enum_prefix}"
help: "name it {enum_prefix}{upper_snake_case}"
examples:
  - schema: "enum HTTPVerb { HTTP_VERB_UNSPECIFIED = 0; GET = 1; }"
    finds: ["warning: GET does not start with HTTP_VERB_"]
  - schema: "enum HTTPVerb { HTTP_VERB_UNSPECIFIED = 0; HTTP_VERB_GET = 1; }"
    finds: []
