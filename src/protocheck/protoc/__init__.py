"""The only caller of protoc, the protobuf compiler, which comes with grpcio-tools.

protoc writes its errors to a file descriptor and can crash, so it runs in *workers*: child
processes that `pool` starts, lends out and stops, and whose program is `worker`. A worker does one
*task* after another.

The entry points are `run.run` and `run.run_all`, which compile `.proto` files,
`encode.encoded_by_protoc`, which turns text format into binary, and `headers.scan`, which reads a
file's package and imports without compiling it. `survey.Survey` does that for many files at once.
"""
