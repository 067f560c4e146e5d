summary: A node's `device` is a device name.
subject: node
when: {reach: {not: alone}}
require: {pinned_device: {set: true}}
warn_when: {reach: {in: [exported, compiled, uncalled]}}
message: '"{device_name}" is not a device name'
help: "write it as /job:worker/replica:0/task:0/device:GPU:0, where each part may be left out"
examples:
  - input: 'node { name: "n" op: "NoOp" device: "/device/GPU:0" }'
    finds: ['error: "/device/GPU:0" is not a device name']
  - {input: 'node { name: "n" op: "NoOp" device: "/job:a/task:*/gpu:0" }', finds: []}
