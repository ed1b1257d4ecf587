"""Runs tables, and answers every request of the protocol. It knows no socket, file or event loop.

Whoever runs a host hands it the things in `interfaces`, and carries its messages.
"""

import logging

# What matters to players reaches them as a refusal. A log is for whoever sets one up.
logging.getLogger(__name__).addHandler(logging.NullHandler())
