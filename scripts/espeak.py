"""Installs eSpeak NG, with which the microphone's tests make their speech, if it is missing."""

import os
import shutil
import subprocess
import sys

if __name__ == "__main__" and not shutil.which("espeak-ng"):
    if shutil.which("apt-get"):
        apt = ["apt-get", "-qq"] if os.geteuid() == 0 else ["sudo", "apt-get", "-qq"]
        subprocess.run([*apt, "update"], check=True)
        install = [*apt, "install", "-y", "--no-install-recommends", "espeak-ng"]
        subprocess.run(install, check=True, stdout=subprocess.DEVNULL)
    elif shutil.which("brew"):
        subprocess.run(["brew", "install", "espeak-ng"], check=True)
    else:
        sys.exit("The tests need eSpeak NG: install it, so that `espeak-ng` is on PATH.")
