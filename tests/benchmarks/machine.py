"""Taking samples on a shared machine, whose speed comes and goes with what its neighbours do."""

import time

LEEWAY = 1.25  # over its best time, up to which the fixed loop shows the machine at full speed
PATIENCE = 20  # seconds to wait for that, after which a sample is taken anyway


def _fixed_loop():
    began = time.perf_counter()
    sum(len(str(number)) for number in range(4000))
    return time.perf_counter() - began


class Machine:
    """A sample is judged by the fixed loop before and after it, and never by its own time."""

    def __init__(self):
        self.waits = False  # for full speed, and takes a disturbed sample again
        self.best = float("inf")
        self.taken = self.disturbed = 0

    def calibrate(self, seconds=5):
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            self._at_full_speed()

    def _at_full_speed(self):
        seconds = min(_fixed_loop(), _fixed_loop())
        self.best = min(self.best, seconds)
        return seconds <= LEEWAY * self.best

    def sample(self, take):
        end = time.monotonic() + PATIENCE * self.waits
        while True:
            if (calm := self._at_full_speed()) or time.monotonic() >= end:
                found = take()
                calm &= self._at_full_speed()
                if calm or time.monotonic() >= end:
                    self.taken, self.disturbed = self.taken + 1, self.disturbed + (not calm)
                    return found

    def __str__(self):
        return (
            f"The fixed loop took {1000 * self.best:.2f} ms at best, and over {LEEWAY} times that "
            f"beside {self.disturbed:,} of the {self.taken:,} samples"
        )
