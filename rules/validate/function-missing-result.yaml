summary: A function gives a value for each of its outputs.
subject: function
require: {outputs_without_result: {empty: true}}
warn_when: {imported: false}
message: "the function's ret has no entry for {outputs_without_result}"
help: 'add ret {{ key: "OUTPUT" value: "node:output:0" }} for each'
examples:
  - input: 'node { name: "n" op: "f" } library { function { signature { name: "f" output_arg { name: "y" type: DT_BOOL } } } }'
    finds: ["error: the function's ret has no entry for y"]
  - input: |
      library { function {
        signature { name: "f" input_arg { name: "x" type: DT_BOOL } output_arg { name: "y" type: DT_BOOL } }
        ret { key: "y" value: "x" }
      } }
    finds: []
