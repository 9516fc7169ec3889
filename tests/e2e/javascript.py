"""What ./dev js has made."""

from harness import ROOT, unavailable

BUILT = ROOT / "build-js"


def built(pattern):
    return max(BUILT.glob(pattern), key=lambda path: path.stat().st_mtime, default=None) or unavailable(pattern)
