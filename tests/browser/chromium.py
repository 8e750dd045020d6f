"""Finds the system's Chromium."""

import os
import shutil

SETTING = "HEARTS_WIDGET_CHROMIUM"
NAMES = (
    "chromium-headless-shell",  # the quickest
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"),
)
DISABLED_FEATURES = (
    # Each new window would load its address bar's pop-ups, for a second of CPU time.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup"),
    # This list replaces Playwright's own, whose entries keep tests steady and off the network.
    *("PaintHolding", "SuppressFullscreenFromUnfocusedView", "DestroyProfileOnBrowserClose"),
    *("HttpsUpgrades", "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints"),
)
ARGUMENTS = [f"--disable-features={','.join(DISABLED_FEATURES)}"]
ADVICE = (
    "The browser tests need Chromium or Chrome: install it (on Debian, `apt install chromium`), "
    f"or set {SETTING} to its path."
)


def find_chromium():
    names = [os.environ[SETTING]] if os.environ.get(SETTING) else NAMES
    return next(filter(None, map(shutil.which, names)), None)
