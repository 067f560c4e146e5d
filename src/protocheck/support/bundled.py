from pathlib import Path


def data_dir() -> Path:
    """The folder that holds rules/ and protos/: inside the wheel, or the checkout if editable."""
    package = Path(__file__).resolve().parent.parent
    packed = package / "_data"
    return packed if packed.is_dir() else package.parent.parent
