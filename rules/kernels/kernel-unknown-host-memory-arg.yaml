summary: A host_memory_arg names an input or an output of the op.
details: >
  Built into TensorFlow, such a kernel aborts the process at the first op lookup. In a library, it
  fails when the kernel is created, with "HostMemory args ... not found in OpDef".
subject: kernel_host_memory_arg
when: {op.known: true}
require: {name: {in: $op.arg_names}}
message: "host_memory_arg {name} is no input or output of {op.name}"
help: "remove it, or name one of: {similar_args}"
witness: node_for_kernel
examples:
  - op: 'name: "Scale" input_arg { name: "factor" type: DT_INT32 }'
    kernel: 'op: "Scale" device_type: "GPU" host_memory_arg: "factors"'
    finds: ["error: host_memory_arg factors is no input or output of Scale"]
  - op: 'name: "Scale" input_arg { name: "factor" type: DT_INT32 }'
    kernel: 'op: "Scale" device_type: "GPU" host_memory_arg: "factor"'
    finds: []
