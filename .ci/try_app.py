"""Starts the installed `handshift-app`, and opens its example class with every asset."""

import json
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())


def fetch(address: str | Request) -> str:
    with browser.open(address, timeout=60) as answer:
        return answer.read().decode()


def open_example(link: str) -> None:
    origin = link.partition("/?")[0]
    assets = re.findall(r'"/static/([^"]+)"', fetch(link))
    for asset in assets:  # It grows by the modules that each script imports.
        imported = re.findall(r'"\./([^"]+\.js)"', fetch(f"{origin}/static/{asset}"))
        assets += set(imported) - set(assets)
    started = fetch(Request(f"{origin}/example", b'{"kind": "check"}', {"Origin": origin}))
    report, deadline = origin + json.loads(started)["go"], time.monotonic() + 120
    while '"waiting"' in fetch(f"{report}/progress") and time.monotonic() < deadline:
        time.sleep(0.5)
    if "Shares text with Student B" not in fetch(report):
        sys.exit("The installed app did not check its example class.")


with tempfile.TemporaryDirectory() as data:
    program = Path(sys.executable).with_name("handshift-app")
    command = [program, "--no-browser", "--port", "0", "--data", data]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            open_example(server.stdout.readline().split()[-1])
        finally:
            server.terminate()
print("The installed app checked its example class.")
