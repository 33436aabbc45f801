"""A real client: Neovim, with the lines that we give its users."""

import os
import subprocess
from pathlib import Path

from served import B17C, InFolder

HERE = Path(__file__).resolve().parent


class Neovim(InFolder):
    def test_a_session(self) -> None:
        lines = HERE.parents[2] / "editors/neovim/b17.lua"
        homes = {f"XDG_{kind}_HOME": str(self.folder) for kind in ("CACHE", "DATA", "STATE")}
        done = subprocess.run(
            ["nvim", "--headless", "--clean", "-n", "-u", lines, "-S", HERE / "session.lua"],
            cwd=self.folder,
            env={**os.environ, **homes, "PATH": f"{B17C.parent}:{os.environ['PATH']}"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        self.assertIn("pub fn most(", (self.folder / "util.babel").read_text())
        self.assertIn("util.most(side", (self.folder / "app.babel").read_text())
