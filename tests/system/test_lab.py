"""`make lab` in a real browser."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

from tools.browser import chromium

ROOT = Path(__file__).parents[2]
PATIENCE = 180_000  # milliseconds; only a failure waits this long
PIXELS = """async image => {
    await image.decode();
    const pen = new OffscreenCanvas(64, 32).getContext("2d");
    pen.drawImage(image, 0, 0, 64, 32);
    return [...pen.getImageData(0, 0, 64, 32).data];
}"""


@pytest.fixture
def lab(tmp_path):
    """The address of a server on a copy of the notebooks, so that autosave changes nothing of ours."""
    shutil.copytree(ROOT / "notebooks", tmp_path / "notebooks")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port, token = free.getsockname()[1], secrets.token_hex()
    settings = tmp_path / "settings" / "@jupyterlab" / "notebook-extension" / "tracker.jupyterlab-settings"
    settings.parent.mkdir(parents=True)
    settings.write_text('{"windowingMode": "none"}')  # keep cells that are out of view in the page
    options = [
        *("--no-browser", "--ip=127.0.0.1", f"--port={port}", "--ServerApp.port_retries=0"),
        *(f"--IdentityProvider.token={token}", "--LabApp.expose_app_in_browser=True"),
        *("--LabApp.news_url=None", "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"),
        "--LabApp.extension_manager=readonly",
    ]
    folders = {"JUPYTERLAB_SETTINGS_DIR": "settings", "JUPYTERLAB_WORKSPACES_DIR": "workspaces"}
    environment = os.environ | {name: str(tmp_path / folder) for name, folder in folders.items()}
    command = [sys.executable, "-m", "yoloaug.book.lab", *options]
    with subprocess.Popen(command, cwd=tmp_path, env=environment) as server:
        try:
            deadline = time.monotonic() + PATIENCE / 1000
            while not listening(port):
                assert server.poll() is None and time.monotonic() < deadline, "JupyterLab did not start"
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}/?token={token}"
        finally:
            server.terminate()


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_lab_opens_chapter_00_and_the_k_slider_of_chapter_09_moves_the_picture(lab):
    expect.set_options(timeout=PATIENCE)
    with chromium() as page:
        page.goto(lab)
        expect(page.locator(".jp-mod-current .lm-TabBar-tabLabel")).to_contain_text("00_")
        page.evaluate("""async () => {
            await jupyterapp.restored;
            const path = "notebooks/09_perspective_tilt.ipynb";
            window.chapter = await jupyterapp.commands.execute("docmanager:open", {path});
            await Promise.all([chapter.revealed, chapter.sessionContext.ready]);
        }""")
        page.wait_for_function("chapter.sessionContext.kernelDisplayStatus == 'idle'")
        page.wait_for_function("jupyterapp.shell.currentWidget == chapter")
        assert page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')") is not False
        assert not page.locator('[data-mime-type="application/vnd.jupyter.stderr"]').all_inner_texts()

        k = page.locator(".widget-slider", has=page.get_by_text("k", exact=True))
        box = page.locator(".widget-vbox", has=k).first
        picture, readout = box.locator("img.widget-image"), box.locator(k).locator(".widget-readout")
        before, address, value = picture.evaluate(PIXELS), picture.get_attribute("src"), readout.inner_text()
        box.locator(k).locator(".noUi-handle").press("End")
        expect(readout).not_to_have_text(value)
        expect(picture).not_to_have_attribute("src", address)
        assert np.abs(np.subtract(picture.evaluate(PIXELS), before)).mean() > 2
