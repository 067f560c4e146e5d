"""Writes the C++ registrations for the op in ops.pbtxt, but only if they are safe to register.

python examples/kernels/generate.py OUT.cc [DEVICE:TYPE ...]
"""

import json
import sys
import tempfile
from pathlib import Path

import protocheck

OPS = Path(__file__).with_name("ops.pbtxt")
VARIANTS = ["CPU:float", "CPU:double", "GPU:half", "GPU:float"]
CPP_TYPES = {"half": "Eigen::half"}


def kernel_def(device: str, dtype: str) -> dict:
    allowed = {"list": {"type": [f"DT_{dtype.upper()}"]}}
    return {
        "op": "Dither",
        "device_type": device,
        "constraint": [{"name": "T", "allowed_values": allowed}],
        "host_memory_arg": ["levels"],
    }


def registration(device: str, dtype: str) -> str:
    cpp_type = CPP_TYPES.get(dtype, dtype)
    builder = f'Name("Dither").Device("{device}").TypeConstraint<{cpp_type}>("T")'
    return f'REGISTER_KERNEL_BUILDER({builder}.HostMemory("levels"), DitherOp<{cpp_type}>);\n'


def main(out: str, *variants: str) -> None:
    pairs = [variant.split(":") for variant in variants or VARIANTS]
    # A generator that has imported TensorFlow can pass its KernelDef objects in place of a file.
    with tempfile.TemporaryDirectory() as folder:
        kernels = Path(folder, "kernels.json")
        kernels.write_text(json.dumps([kernel_def(*pair) for pair in pairs], indent=2))
        report = protocheck.check_kernels(kernels, ops=OPS, tensorflow="2.22")
    for finding in report.findings:
        print(f"{finding.severity}: {finding.element}: {finding.message}", file=sys.stderr)
    if not report.ok:
        sys.exit(f"{out} was not written")
    Path(out).write_text("".join(registration(*pair) for pair in pairs))


if __name__ == "__main__":
    main(*sys.argv[1:])
