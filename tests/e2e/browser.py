"""Headless Chromium, driven through its DevTools pipe."""

import json
import os
import subprocess
import tempfile

from harness import tool

FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--remote-debugging-pipe",
    "--window-size=1280,900",
]


class Browser:
    def __init__(self):
        program = tool("chromium", "chromium-browser", "google-chrome")
        self.profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
        # Chromium reads commands from descriptor 3 and answers on 4.
        self.process = subprocess.Popen(
            [
                "sh",
                "-c",
                'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1',
                "sh",
                program,
                *FLAGS,
                *as_root,
                f"--user-data-dir={self.profile.name}",
                "about:blank",
            ],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
        )
        self.unread, self.calls, self.session, self.events = b"", 0, {}, []
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", **target, flatten=True)
        for domain in "Page", "Runtime", "Log", "Network":
            self.call(f"{domain}.enable")

    def close(self):
        self.process.terminate()
        self.process.__exit__(None, None, None)
        self.profile.cleanup()

    def receive(self):
        while b"\0" not in self.unread:
            piece = self.process.stdout.read(1 << 20)
            assert piece, "Chromium has ended"
            self.unread += piece
        text, _, self.unread = self.unread.partition(b"\0")
        self.events.append(json.loads(text))
        return self.events[-1]

    def call(self, method, **params):
        self.calls += 1
        self.process.stdin.write(
            json.dumps({"id": self.calls, "method": method, "params": params, **self.session}).encode() + b"\0"
        )
        while (message := self.receive()).get("id") != self.calls:
            pass
        assert "result" in message, message
        return message["result"]

    def evaluate(self, script):
        reply = self.call("Runtime.evaluate", expression=script, awaitPromise=True, returnByValue=True)
        assert "exceptionDetails" not in reply, reply
        return reply["result"].get("value")

    def wait_for(self, condition):
        self.evaluate(f"""new Promise((done, fail) => {{
            setInterval(() => ({condition}) && done(), 10);
            setTimeout(() => fail(new Error("never came true")), 60000); }})""")

    def open(self, address):
        """A path or a URL."""
        self.events.clear()
        self.call("Page.navigate", url=address if isinstance(address, str) else address.as_uri())
        while not self.named("Page.loadEventFired"):
            self.receive()
        self.wait_for("document.body.dataset.ready")

    def named(self, *methods):
        return [event["params"] for event in self.events if event.get("method") in methods]

    def complaints(self):
        """Console output, exceptions, and requests for anything but the page itself."""
        fetched = [one["request"]["url"] for one in self.named("Network.requestWillBeSent")[1:]]
        return self.named("Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded") + [
            url for url in fetched if not url.startswith(("data:", "blob:"))
        ]

    def texts(self, selector):
        return self.evaluate(f"[...document.querySelectorAll({json.dumps(selector)})].map((one) => one.textContent)")

    def box(self, selector):
        return self.evaluate(f"document.querySelector({json.dumps(selector)}).getBoundingClientRect().toJSON()")

    def mouse(self, kind, x, y, **more):
        self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, **more)

    def click(self, selector, across=0.5):
        box = self.box(selector)
        for kind in "mousePressed", "mouseReleased":
            self.mouse(
                kind, box["x"] + box["width"] * across, box["y"] + box["height"] / 2, button="left", clickCount=1
            )

    def press(self, key):
        """With the codes that make the browser itself act on Tab, Space and Enter."""
        code = {"Tab": 9, "Enter": 13, " ": 32}.get(key)
        more = {"windowsVirtualKeyCode": code, "text": chr(code)} if code else {}
        for kind in "keyDown", "keyUp":
            self.call("Input.dispatchKeyEvent", type=kind, key=key, **more)

    def touch(self, *moments):
        """Each moment has the points of the fingers that are down. They are lifted at the end."""
        for at, points in enumerate([*moments, []]):
            kind = "touchStart" if at == 0 else "touchMove" if points else "touchEnd"
            fingers = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)]
            self.call("Input.dispatchTouchEvent", type=kind, touchPoints=fingers)
        self.settle()

    def screen(self, width=0, height=0, phone=False, media=""):
        """Without arguments, the browser's own window."""
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=0, mobile=phone)
        self.call("Emulation.setTouchEmulationEnabled", enabled=phone)
        self.call("Emulation.setEmulatedMedia", media=media)
        self.settle()

    def settle(self):
        self.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")

    def cut_off(self, selector):
        """The texts of those that are hidden in part, by their own box, another's or the window's sides."""
        return self.evaluate(f"""[...document.querySelectorAll({json.dumps(selector)})].filter((one) => {{
            const own = one.getBoundingClientRect();
            const room = (one.closest(".card, section") ?? document.body).getBoundingClientRect();
            return own.left < Math.max(0, room.left) - 1 || own.right > Math.min(innerWidth, room.right) + 1
              || (one instanceof HTMLElement && one.clientWidth > 0 && one.scrollWidth > one.clientWidth + 1);
            }}).map((one) => one.textContent)""")
