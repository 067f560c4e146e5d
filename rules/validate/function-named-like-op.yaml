summary: No function has the name of a registered op.
subject: function
when: {has_name_of_op: true}
message: "a registered op has the function's name"
help: "rename the function, and the calls that mean it"
examples:
  - op: 'name: "Scale"'
    input: 'library { function { signature { name: "Scale" } } }'
    finds: ["error: a registered op has the function's name"]
  - {op: 'name: "Scale"', input: 'library { function { signature { name: "scale" } } }', finds: []}
