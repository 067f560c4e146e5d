summary: An input or output refers to attrs of the kind that it needs.
subject: op_arg_reference
when: {attr: {set: true}}
require:
  any:
    - {field: type_attr, attr.type: type}
    - {field: type_list_attr, attr.type: list(type)}
    - {field: number_attr, attr.type: int, attr.minimum: {min: 0}}
message: "{attr.name} ({attr.type}, minimum {attr.minimum}) cannot be the {field} of {side} {name}"
help: "a type_attr is a type, a type_list_attr a list(type), a number_attr an int with a minimum of 0 or more"
examples:
  - op: 'name: "Sum" input_arg { name: "x" type: DT_FLOAT number_attr: "N" } attr { name: "N" type: "int" }'
    finds: ["error: N (int, minimum none) cannot be the number_attr of input x"]
  - op: |
      name: "Sum"
      input_arg { name: "x" type: DT_FLOAT number_attr: "N" }
      attr { name: "N" type: "int" has_minimum: true minimum: 1 }
    finds: []
