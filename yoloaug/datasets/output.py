"""The folder that an export goes to: claiming it safely, and writing files whole or not at all."""

import json
import os
import shutil
import uuid
from collections.abc import Iterable
from pathlib import Path

from yoloaug.datasets.files import MANIFEST, SCRATCH
from yoloaug.datasets.summary import DatasetError

MANIFEST_VERSION = 1
_CLUTTER = {SCRATCH, ".DS_Store", "Thumbs.db", "desktop.ini"}


class Output:
    def __init__(self, folder: str | os.PathLike[str]) -> None:
        self.folder = Path(folder).expanduser().resolve()

    def check(self, source_folders: Iterable[Path]) -> None:
        """Refuse a folder that holds other files, or that lies among the source's images."""
        for folder in source_folders:
            if self.folder.is_relative_to(folder.resolve()):
                raise DatasetError(
                    f"{self.folder} is within {folder}, where trainers would take the export for more "
                    "source images; choose a folder elsewhere"
                )
        if not self.folder.exists() or self.has(MANIFEST):
            return
        if not self.folder.is_dir() or any(path.name not in _CLUTTER for path in self.folder.iterdir()):
            raise DatasetError(f"{self.folder} is not empty; choose a new or empty folder")

    def claim(self, run: dict[str, object] | None) -> None:
        """Start a run here, or take up one with the same description. A run of None cannot be taken up."""
        manifest = self.folder / MANIFEST
        if manifest.exists():
            self._check_same_run(manifest, run)
        (self.folder / SCRATCH).mkdir(parents=True, exist_ok=True)
        text = json.dumps({"version": MANIFEST_VERSION, "run": run}, indent=1) + "\n"
        self.write({MANIFEST: [text.encode()]})

    def _check_same_run(self, manifest: Path, run: dict[str, object] | None) -> None:
        try:
            stored = json.loads(manifest.read_bytes())
            earlier = dict(stored["run"]) if stored["version"] == MANIFEST_VERSION else {}
        except (ValueError, KeyError, TypeError):
            earlier = {}
        if earlier != run:
            changed = [key for key, value in (run or {}).items() if earlier.get(key, value) != value]
            difference = f" that differs in {', '.join(changed)}" if changed else ""
            raise DatasetError(
                f"{self.folder} holds an earlier export{difference}; choose a new folder or delete it"
            )

    def write(self, files: dict[str, Iterable[bytes]]) -> None:
        """Write all of `files` out of sight, then move them into place in order."""
        moves = []
        for name, pieces in files.items():
            draft, target = self.folder / SCRATCH / uuid.uuid4().hex, self.folder / name
            with draft.open("wb") as file:
                file.writelines(pieces)
            target.parent.mkdir(parents=True, exist_ok=True)
            moves.append((draft, target))
        for draft, target in moves:
            draft.replace(target)

    def has(self, name: str) -> bool:
        return (self.folder / name).exists()

    def tidy(self) -> None:
        shutil.rmtree(self.folder / SCRATCH, ignore_errors=True)
