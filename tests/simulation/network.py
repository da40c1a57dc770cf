"""A clock and a network that drops, doubles and delays, all from one seed."""

import heapq
from collections import defaultdict
from itertools import count


class Network:
    def __init__(self, rng):
        self.rng = rng
        self.now = 1000.0
        self.stormy = True
        self._due = []
        self._order = count()
        self._free_at = defaultdict(float)

    def after(self, seconds, happen):
        heapq.heappush(self._due, (self.now + seconds, next(self._order), happen))

    def _delay(self):
        late = self.stormy and self.rng.random() < 0.15
        return self.rng.uniform(1, 6) if late else self.rng.uniform(0.01, 0.2)

    def unreliably(self, arrive):
        """As over a VTT's channel, or across reconnections: lost, doubled, or overtaken."""
        for _ in range(self.rng.choice((0, 1, 1, 1, 1, 2)) if self.stormy else 1):
            self.after(self._delay(), arrive)

    def in_order(self, line, arrive):
        """As over one websocket: late perhaps, but in turn."""
        self._free_at[line] = max(self._free_at[line], self.now + self._delay()) + 1e-6
        self.after(self._free_at[line] - self.now, arrive)

    def run(self, most=5000):
        """Until nothing more happens by itself."""
        for _ in range(most):
            if not self._due:
                return
            self.now, _, happen = heapq.heappop(self._due)
            happen()
        raise AssertionError("things do not settle")
