summary: A function that an attr names is in the graph's library.
subject: node_call
require: {defined: true}
warn_when: {imported: false}
message: 'attr {attr_name} of {op.name} names the function "{function}", which the library lacks'
help: "copy the function into the graph's library, or correct the name"
examples:
  - input: 'node { name: "n" op: "Call" attr { key: "f" value { func { name: "g" } } } }'
    finds: ['error: attr f of Call names the function "g", which the library lacks']
  - input: |
      node { name: "n" op: "Call" attr { key: "f" value { func { name: "g" } } } }
      library { function { signature { name: "g" } } }
    finds: []
