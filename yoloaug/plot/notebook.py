"""Send one output to a notebook."""

from base64 import b64encode
from typing import Any


def publish(text: str, *, jpeg: bytes | None = None, latex: str | None = None, widget: Any = None) -> None:
    """Show the richest form that the viewer can. `text` is the form that nbval compares."""
    from IPython.display import display

    forms: dict[str, Any] = {"text/plain": text}
    if jpeg:
        forms["image/jpeg"] = b64encode(jpeg).decode()
    if latex:
        forms["text/latex"] = latex
    if widget:
        view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
        forms["application/vnd.jupyter.widget-view+json"] = view
    display(forms, raw=True)  # type: ignore[no-untyped-call]
