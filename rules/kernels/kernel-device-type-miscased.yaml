summary: A device type is a bare word in capitals.
details: >
  TensorFlow compares device types exactly, so "cpu", "/device:GPU:0" and "DEVICE_GPU" belong to no
  device. For a type that neither TensorFlow nor another of the kernels uses this is a warning,
  as a custom build may have named its device that way.
subject: kernel
when: {plain_device_type: {empty: false}}
require: {kernel.device_type: $plain_device_type}
warn_when: {plain_device_type: {not_in: $known_device_types}}
message: 'device_type is "{kernel.device_type}", but devices ask for "{plain_device_type}"'
help: 'write device_type: "{plain_device_type}"'
examples:
  - op: 'name: "Scale"'
    kernel: 'op: "Scale" device_type: "gpu"'
    finds: ['error: device_type is "gpu", but devices ask for "GPU"']
  - op: 'name: "Scale"'
    kernel: 'op: "Scale" device_type: "/device:CPU:0"'
    finds: ['error: device_type is "/device:CPU:0", but devices ask for "CPU"']
  - op: 'name: "Scale"'
    kernel: 'op: "Scale" device_type: "GPU,"'
    finds: ['error: device_type is "GPU,", but devices ask for "GPU"']
  - op: 'name: "Scale"'
    kernel: 'op: "Scale" device_type: "Npu"'
    finds: ['warning: device_type is "Npu", but devices ask for "NPU"']
  - op: 'name: "Scale"'
    kernel: 'op: "Scale" device_type: "NPU"'
    finds: []
