summary: A kernel names a device type.
details: Without one it is filed under a key that no device asks for.
subject: kernel
require: {plain_device_type: {empty: false}}
message: "this kernel for {op.name} has no device_type, so no device selects it"
help: 'set device_type to "CPU", "GPU", a plugin''s type, or "DEFAULT" for any device'
examples:
  - op: 'name: "Scale"'
    kernel: 'op: "Scale"'
    finds: ["error: this kernel for Scale has no device_type, so no device selects it"]
  - op: 'name: "Scale"'
    kernel: 'op: "Scale" device_type: "DEFAULT"'
    finds: []
