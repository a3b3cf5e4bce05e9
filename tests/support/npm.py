"""The npm packages that some tests need."""

import fcntl
import subprocess


def installed(folder):
    """The folder's node_modules. Locked, since parallel test processes share it."""
    manifest, stamp = folder / "package.json", folder / "node_modules/.installed"
    with manifest.open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not stamp.exists() or stamp.read_text() != manifest.read_text():
            command = ["npm", "install", "--no-package-lock", "--ignore-scripts", "--no-audit", "--no-fund"]
            subprocess.run(command, cwd=folder, check=True)
            stamp.write_text(manifest.read_text())
    return stamp.parent
