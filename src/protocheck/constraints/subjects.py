"""Every subject that a rule of the `validate` family can name."""

from protocheck.constraints.call_subject import CallSubject
from protocheck.constraints.graph_subjects import FunctionSubject, GraphSubject
from protocheck.constraints.kernel_subject import KernelSubject
from protocheck.constraints.message_subjects import (
    MessageSubject,
    RequiredFieldSubject,
    UnknownSubject,
)
from protocheck.constraints.node_subjects import AttrSubject, NodeSubject
from protocheck.constraints.wiring_subjects import CycleSubject, EdgeSubject, WiringSubject

SUBJECTS = (
    *(MessageSubject, RequiredFieldSubject, UnknownSubject),
    *(NodeSubject, AttrSubject, KernelSubject, CallSubject, WiringSubject),
    *(GraphSubject, EdgeSubject, CycleSubject, FunctionSubject),
)
