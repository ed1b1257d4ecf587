import time


def wait_until(is_true):
    """For what another process does and announces to nobody. A test's own time limit ends it."""
    while not is_true():
        time.sleep(0.01)
