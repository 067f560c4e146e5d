summary: A node matches no two kernels of equal priority.
details: >
  It would fail with "Multiple OpKernel registrations match". Among DEFAULT kernels, priority
  decides nothing.
subject: node_kernel
when:
  outcome: ambiguous
  reach: {not_in: [compiled, uncalled]}
  is_compiled: false
warn_when: {reach: exported}
message: "{op.name} matches several kernels on {device}, and none wins: {kernels}"
help: "give one of them a higher priority, or narrow their constraints; `protocheck kernels` shows how"
examples:
  - op: 'name: "Scale"'
    kernel: ['op: "Scale" device_type: "CPU"', 'op: "Scale" device_type: "CPU"']
    input: 'name: "n" op: "Scale"'
    finds: ["error: Scale matches several kernels on CPU, and none wins: Scale CPU (kernel:1), Scale CPU (kernel:1)"]
  - op: 'name: "Scale"'
    kernel: ['op: "Scale" device_type: "CPU"', 'op: "Scale" device_type: "CPU" priority: 1']
    input: 'name: "n" op: "Scale"'
    finds: []
