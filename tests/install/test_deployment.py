"""What an installation is made from: the bounds, the choice of Python, and deploy/."""

import re
import shutil
import subprocess
import sys

import pytest
import yaml
from packaging.requirements import Requirement

from tests.support.site import ROOT

COMPOSE = yaml.safe_load((ROOT / "deploy" / "compose.yaml").read_text())


@pytest.mark.parametrize(
    ("name", "version", "fault"),
    [
        ("xlsxwriter", "3.3.4", "writes text such as <r>R&D first</r> as markup"),
        ("uvicorn", "0.43.0", "sends no pings"),
        ("uvicorn", "0.52.0", "buffers without end for a socket that has stopped reading"),
        ("uvicorn", "0.54.0", "does not answer a handshake that it cannot parse"),
    ],
)
def test_a_version_with_a_known_fault_is_not_allowed(name, version, fault):
    [line] = re.findall(rf"(?m)^{name}\b.*", (ROOT / "requirements.txt").read_text())
    assert version not in Requirement(line).specifier, f"{name} {version} {fault}"


def test_a_python_for_which_the_pins_have_no_wheels_is_passed_over(tmp_path):
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    programs = tmp_path / "bin"
    programs.mkdir()
    for name in ("dirname", "rm"):
        (programs / name).symlink_to(shutil.which(name))

    def python(name, minor):
        """It gives that version, and names itself where it would make the environment."""
        (programs / name).write_text(
            f"#!{sys.executable}\nimport sys\nsys.version_info = (3, {minor}, 0)\n"
            f"if sys.argv[1] == '-m': sys.exit('chose 3.{minor}')\n"
            "if sys.argv[1] == '-c': sys.exit(exec(sys.argv[2]))\n"
            f"sys.executable, sys.path[0] = sys.argv[0], {str(tmp_path / 'scripts')!r}\n"
            "exec(open(sys.argv[1]).read())\n"
        )
        (programs / name).chmod(0o755)

    def run():
        script, path = tmp_path / "scripts" / "run", {"PATH": str(programs)}
        return subprocess.run([script], env=path, capture_output=True, text=True).stderr

    python("python3", 15)
    assert "needs Python 3.11 to 3.14" in run()
    python("python3.12", 12)
    assert run() == "chose 3.12\n"


def test_the_settings_file_is_private_and_is_never_written_over(tmp_path):
    command = [shutil.copy(ROOT / "deploy" / "configure", tmp_path), "https://example.org"]
    subprocess.run(command, check=True, umask=0o022)
    written = (tmp_path / ".env").read_text()
    assert (tmp_path / ".env").stat().st_mode & 0o777 == 0o600
    required = {re.match(r"\$\{(\w+)", entry)[1] for entry in COMPOSE["x-required"]}
    assert set(re.findall(r"(?m)^(\w+)=.", written)) == required
    assert subprocess.run(command, capture_output=True).returncode == 2
    assert (tmp_path / ".env").read_text() == written


def test_every_setting_is_passed_on_as_written_and_every_log_is_rotated():
    for name, service in COMPOSE["services"].items():
        assert {"max-size", "max-file"} <= set(service["logging"]["options"])
        if name not in ("proxy", "redis"):
            assert service["env_file"] == [{"path": ".env", "format": "raw"}]
            assert not re.search("PASSWORD|SECRET|TOKEN|EMAIL", str(service["environment"]))
