summary: Some node selects a kernel, despite those of higher priority.
details: One kernel may cover all its nodes, or several between them.
subject: kernel
severity: warning
when:
  matches_valid_node: true
  kernel.device_type: {not: DEFAULT}
require: {has_node_of_its_own: true}
message: "this kernel is dead: every node that it matches goes to {higher_kernels}"
help: "remove it, or raise its priority from {kernel.priority} to above theirs"
witness: node_for_kernel
examples:
  - op: 'name: "Scale" attr { name: "T" type: "type" }'
    registered: 'op: "Scale" device_type: "CPU" priority: 1'
    kernel: 'op: "Scale" device_type: "CPU" constraint { name: "T" allowed_values { list { type: DT_FLOAT } } }'
    finds:
      - "warning: this kernel is dead: every node that it matches goes to Scale CPU priority=1 (registered:1)"
  - op: 'name: "Scale" attr { name: "T" type: "type" }'
    registered: 'op: "Scale" device_type: "CPU" constraint { name: "T" allowed_values { list { type: DT_FLOAT } } }'
    kernel: 'op: "Scale" device_type: "CPU" priority: -1'
    finds: []
