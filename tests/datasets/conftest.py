import numpy as np
import pytest
from PIL import Image


@pytest.fixture
def make(tmp_path):
    """Write files from {name: content}. Text is written as UTF-8, and a size makes an image."""

    def make(files):
        for name, content in files.items():
            path = tmp_path / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if isinstance(content, tuple):
                Image.fromarray(np.full((*content[::-1], 3), 99, np.uint8)).save(path)
            else:
                path.write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path

    return make
