"""A panel of AI colleagues for Slack, Discord and the terminal."""

import os

# These libraries report home unless told not to before they are first imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
