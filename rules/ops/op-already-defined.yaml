summary: An op is defined once.
details: >
  A library that redefines an op loads without an error, and its definition is dropped: its kernels
  then run for the first one. A copy that is equal to the first is only a warning.
subject: op
require: {earlier_definition: {set: false}}
warn_when: {equals_earlier_definition: true}
message: "{op.name} is already defined in {earlier_definition}, so this definition is dropped"
help: "rename it, for example to Acme>{op.name}, or remove it and use the first"
examples:
  - tensorflow: latest
    op: 'name: "Relu7"'
    finds: []
  - tensorflow: "2.22"
    op: 'name: "Relu"'
    finds: ["error: Relu is already defined in tensorflow@2.22, so this definition is dropped"]
  - op: 'op { name: "Scale" } op { name: "Scale" }'
    finds: ["warning: Scale is already defined in op:1, so this definition is dropped"]
