summary: An enum's zero value ends in _UNSPECIFIED.
subject: enum_value_declaration
tags: [style]
buf: [ENUM_ZERO_VALUE_SUFFIX]
severity: warning
when: {value.number: 0}
require: {name: {ends_with: _UNSPECIFIED}}
message: "the zero value {name} does not end in _UNSPECIFIED"
help: "name it {enum_prefix}UNSPECIFIED"
examples:
  - schema: "enum State { STATE_UNKNOWN = 0; }"
    finds: ["warning: the zero value STATE_UNKNOWN does not end in _UNSPECIFIED"]
  - schema: "enum State { STATE_UNSPECIFIED = 0; }"
    finds: []
