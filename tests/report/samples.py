from dataclasses import replace

from protocheck.findings.model import Finding, Witness

TRUNCATED = Finding(
    rule="field-type-changed",
    severity="error",
    element="shop.Order.total",
    message="field 2 changed from int64 to int32",
    help="add a new field and reserve 2",
    file="shop/order.proto",
    line=7,
    column=3,
    breaks=["wire", "json"],
    old="git:main",
    new=".",
    fingerprint="5f1c09ab",
    witness=Witness(
        writer="old",
        type="shop.Order",
        encoding="wire",
        payload="EICAgIAQ",
        wrote="total: 4294967296",
        read="total: 0",
    ),
    excerpt="  int32 total = 2;",
)
PLACELESS = Finding("kernel-overlap", "warning", "Scale", "two kernels match", fingerprint="0a0b")
AWKWARD = "a\x1b[31m\x00\x9b\u202e\ud800\r\n::error::%0A,<b>&]]>`|*@team{0}"


def like(**changes):
    return replace(TRUNCATED, **changes)


def awkward():
    witness = Witness(writer="old", type=AWKWARD, encoding="json", wrote=AWKWARD, error=AWKWARD)
    texts = dict.fromkeys(("element", "message", "help", "file", "old", "new", "excerpt"), AWKWARD)
    return like(**texts, witness=witness)
