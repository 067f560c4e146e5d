summary: A PartitionedCall passes and expects the dtypes that its function declares.
subject: node_call
when: {called_as: {set: true}, declared_as: {set: true}}
require: {called_as: $declared_as}
warn_when: {imported: false}
message: "{function} is {declared_as}, but is called as {called_as}"
help: "make Tin and Tout agree with the function's signature"
examples:
  - tensorflow: "2.22"
    input: |
      node { name: "n" op: "PartitionedCall" attr { key: "f" value { func { name: "g" } } }
             attr { key: "Tin" value { list {} } } attr { key: "Tout" value { list { type: DT_BOOL } } } }
      library { function { signature { name: "g" } } }
    finds: ["error: g is () -> (), but is called as () -> (DT_BOOL)"]
  - tensorflow: "2.22"
    input: |
      node { name: "n" op: "PartitionedCall" attr { key: "f" value { func { name: "g" } } }
             attr { key: "Tin" value { list {} } } attr { key: "Tout" value { list {} } } }
      library { function { signature { name: "g" } } }
    finds: []
