from __future__ import annotations

from google.protobuf.descriptor_pb2 import (
    MethodDescriptorProto,
    MethodOptions,
    ServiceDescriptorProto,
)

from protocheck.schema.element import Element
from protocheck.support.facts import fact


class Method(Element):
    """A method of a service."""

    noun = "method"
    proto: MethodDescriptorProto
    parent: Service

    @fact
    def request_type(self) -> str:
        """The full name of its request."""
        return self.proto.input_type.lstrip(".")

    @fact
    def response_type(self) -> str:
        """The full name of its response."""
        return self.proto.output_type.lstrip(".")

    @fact
    def client_streaming(self) -> bool:
        """Whether the client sends a stream."""
        return self.proto.client_streaming

    @fact
    def server_streaming(self) -> bool:
        """Whether the server sends a stream."""
        return self.proto.server_streaming

    @fact
    def idempotency(self) -> str:
        """`IDEMPOTENCY_UNKNOWN`, `IDEMPOTENT` or `NO_SIDE_EFFECTS`."""
        return MethodOptions.IdempotencyLevel.Name(self.proto.options.idempotency_level)

    @fact
    def grpc_path(self) -> str:
        """What a client calls, as in `/shop.Orders/Get`."""
        return f"/{self.parent.full_name}/{self.name}"


class Service(Element):
    """A service."""

    noun = "service"
    proto: ServiceDescriptorProto

    @fact
    def methods(self) -> list[Method]:
        """Its methods, as declared."""
        return self.children(Method, "method")
