# Isobar keeps this file in step with the drawing. Do not edit it. Checksum e7b52f61
"""Storm's multilang protocol: JSON messages on standard input and output, each followed by the line "end"."""
import collections
import decimal
import json
import os
import sys
import traceback

MAX_REPLAYS = 10

# Storm reads standard output, which a child process or a native library would write to as well.
# So the protocol takes a private copy of it, and all else goes to standard error, and so to the worker's log.
_TO_STORM = os.fdopen(os.dup(1), "wb")
os.dup2(2, 1)
sys.stdout = sys.stderr


def _to_json(value):
    if isinstance(value, decimal.Decimal):
        return str(value)
    raise TypeError(f"A {type(value).__name__} cannot be emitted")


class Component:
    def prepare(self, config, context):
        """Called once, before any tuple."""

    def log(self, text):
        """Writes to the worker's log, as print does."""
        self._write({"command": "log", "msg": str(text)})

    def run(self):
        messages = self._read()
        setup = next(messages)
        open(os.path.join(setup["pidDir"], str(os.getpid())), "w").close()
        self._write({"pid": os.getpid()})
        _TO_STORM.flush()
        self._context = setup["context"]
        self.prepare(setup["conf"], self._context)
        for message in messages:
            self._handle(message)
            _TO_STORM.flush()

    def _read(self):
        # Nor must a child process read Storm's messages.
        from_storm = os.fdopen(os.dup(0), "rb")
        with open(os.devnull) as nothing:
            os.dup2(nothing.fileno(), 0)
        lines = []
        for line in from_storm:
            if line.strip() == b"end":
                yield json.loads(b"".join(lines))
                lines = []
            else:
                lines.append(line)

    def _write(self, message):
        _TO_STORM.write(json.dumps(message, allow_nan=False, default=_to_json).encode() + b"\nend\n")

    def _emit(self, stream, values, **tracking):
        self._write({"command": "emit", "stream": stream, "tuple": values, "need_task_ids": False, **tracking})


class Bolt(Component):
    def process(self, input):
        """What it emits is anchored to the input, which is acked when it returns. An exception fails the input."""
        raise NotImplementedError

    def tick(self):
        """Called for each tick tuple, if topology.tick.tuple.freq.secs is set."""

    def _send(self, stream, values):
        self._emit(stream, values, anchors=[self._current])

    def _handle(self, message):
        if message["stream"] == "__heartbeat":
            self._write({"command": "sync"})
            return
        self._current = message["id"]
        try:
            if message["stream"] == "__tick":
                self.tick()
            else:
                fields = self._context["source->stream->fields"][message["comp"]][message["stream"]]
                self.process(self._input(dict(zip(fields, message["tuple"]))))
            self._write({"command": "ack", "id": self._current})
        except Exception:
            self._write({"command": "error", "msg": traceback.format_exc()})
            self._write({"command": "fail", "id": self._current})


class Spout(Component):
    def next(self):
        """Emits what is ready, if anything is. It must not block. A tuple that fails is replayed, up to 10 times."""
        raise NotImplementedError

    def run(self):
        self._sent = 0
        self._under_way = {}
        self._failed = collections.deque()
        super().run()

    def _send(self, stream, values, replays=0):
        self._sent += 1
        self._emit(stream, values, id=str(self._sent))
        self._under_way[str(self._sent)] = (stream, values, replays)

    def _handle(self, message):
        if message["command"] == "next":
            if self._failed:
                self._send(*self._failed.popleft())
            else:
                self.next()
        elif message["command"] == "ack":
            del self._under_way[message["id"]]
        elif message["command"] == "fail":
            stream, values, replays = self._under_way.pop(message["id"])
            if replays < MAX_REPLAYS:
                self._failed.append((stream, values, replays + 1))
            else:
                self._write({"command": "error", "msg": f"Gave up after {MAX_REPLAYS} replays: {values}"})
        self._write({"command": "sync"})
