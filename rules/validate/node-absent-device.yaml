summary: A node is pinned only to a device that will be there.
details: >
  Soft placement moves the node, so this is a warning. It is on in TF2, and off in a default
  `tf.compat.v1.Session`, which fails with "Cannot assign a device".
subject: node
severity: warning
when: {reach: {in: [top_level, called, exported]}, pinned_device: {empty: false}}
require: {pinned_device: {in: $present_devices}}
message: "the node is pinned to {pinned_device}, but the devices are {present_devices}"
help: "clear its device, rely on soft placement, or judge it with --device {pinned_device}"
examples:
  - input: 'node { name: "n" op: "NoOp" device: "/device:GPU:0" }'
    finds: ["warning: the node is pinned to GPU, but the devices are CPU"]
  - {device: GPU, input: 'node { name: "n" op: "NoOp" device: "/device:CPU:0" }', finds: []}
