"""The log of a match in play: written as it goes, and read back for peers that are behind."""

import hashlib
from array import array
from collections.abc import Collection, Iterator
from io import BytesIO
from pathlib import Path

from msgspec.msgpack import Decoder

from p2pcards.engine.formats import Format
from p2pcards.engine.records import NOTHING, Entry, Evidence, Opening, Record, Signed, round_hash
from p2pcards.errors import Problem
from p2pcards.storage.disk import File
from p2pcards.storage.folder import storing
from p2pcards.storage.log_format import HEADER_SIZE, Read, framed, header, read_records

_RECORD, _ENTRY = Decoder(Record), Decoder(Entry)


class Log:
    def __init__(self, path: Path, file: File, format: Format) -> None:
        self.path = path
        self._file = file
        self._format = format
        self._end = HEADER_SIZE
        self._starts: dict[bytes, array[int]] = {}
        """By lineup: where each round starts, from round 1. The last is where the next round would."""
        self._openings: dict[bytes, int] = {}
        """By lineup: where the first round of the lineup after it stands."""

    @property
    def is_empty(self) -> bool:
        return self._end == HEADER_SIZE

    @property
    def lineups(self) -> list[bytes]:
        return list(self._starts)

    @property
    def progress(self) -> tuple[int, int]:
        """How many of the file's bytes have been read, and how many it has."""
        return self._end, self._file.size

    def recorded(self) -> Iterator[Record]:
        """What the file holds beyond the records kept. One counts as kept once the next is asked for."""
        if self._file.size <= HEADER_SIZE:
            return
        if self._reader(0)(HEADER_SIZE) != header(self._format):
            raise Problem("resume-log-damaged", path=self.path)
        for record, size in read_records(self._reader(self._end)):
            yield record
            self._index(record, size)

    def skim(self, count: int) -> Iterator[tuple[Record, Entry | None]]:
        """The first records, kept at once. Only for bytes known to be sound: their form isn't checked."""
        read = self._reader(HEADER_SIZE)
        for _ in range(count):
            data = read(int.from_bytes(read(4), "big"))
            record = _RECORD.decode(data)
            entry = _ENTRY.decode(record.content) if isinstance(record, Signed) else None
            self._index(record, 4 + len(data), entry)
            yield record, record.entries[0].entry() if isinstance(record, Opening) else entry

    @staticmethod
    def in_memory(path: Path, format: Format) -> "Log":
        log = Log(path, _memory(b""), format)
        log.start_writing()
        return log

    @staticmethod
    def from_bytes(path: Path, data: bytes, format: Format) -> "Log":
        """In memory, with none of its records read yet."""
        return Log(path, _memory(data), format)

    def copy_of_start(self, size: int) -> "Log":
        """In memory, with so many bytes of records, of which none has been read yet."""
        return Log.from_bytes(self.path, self._file.read(0, HEADER_SIZE + size), self._format)

    def moved_to(self, path: Path, file: File) -> "Log":
        """The same log, in a file that holds a copy of it."""
        self.path, self._file = path, file
        return self

    def start_writing(self) -> None:
        """Drops whatever follows the records that were kept, such as half of one."""
        if self.is_empty:
            self._file.truncate(0)
            self._file.append(header(self._format), sync=True)
        else:
            self._file.truncate(self._end)

    def append(self, record: Record) -> None:
        data = framed(record)
        self._file.append(data, sync=False)
        self._index(record, len(data))

    def sync(self) -> None:
        self._file.sync()

    def since(self, lineup: bytes, round: int) -> Iterator[Record]:
        """The records from that round of that lineup on; or from the lineup's end, if it stops sooner."""
        for record, _ in read_records(self._reader(self._offset(lineup, round), self._end)):
            yield record

    def bytes_since(self, lineup: bytes, round: int) -> int:
        return self._end - self._offset(lineup, round)

    def fork_from(self, lineups: Collection[bytes]) -> Record | None:
        """The opening that follows the last lineup which this log shares with those."""
        shared = [lineup for lineup in (NOTHING, *self.lineups) if lineup in lineups]
        return next(self.since(shared[-1], 0), None) if shared else None

    def hashed(self, size: int) -> "hashlib._Hash":
        """The SHA-256 of so many bytes of records, or of as many as the file has."""
        read, hashed = self._reader(HEADER_SIZE, HEADER_SIZE + size), hashlib.sha256()
        while chunk := read(2**20):
            hashed.update(chunk)
        return hashed

    def whole(self) -> bytes:
        return self._file.read(0, self._end)

    def find(self, lineup: bytes, round: int, seat: int) -> Signed | None:
        for record in self.since(lineup, round):
            if not isinstance(record, Signed) or (entry := record.entry()).round != round:
                break
            if entry.seat == seat:
                return record
        return None

    def close(self) -> None:
        self._file.close()

    def _offset(self, lineup: bytes, round: int) -> int:
        starts = self._starts.get(lineup, array("Q"))
        return starts[round - 1] if 0 < round <= len(starts) else self._openings.get(lineup, self._end)

    def _index(self, record: Record, size: int, entry: Entry | None = None) -> None:
        match record:
            case Opening(entries):
                self._openings[entries[0].entry().lineup] = self._end
                self._starts[round_hash(list(entries))] = array("Q", [self._end + size])
            case Signed():
                entry = entry or record.entry()
                starts = self._starts[entry.lineup]
                del starts[entry.round :]
                starts.append(self._end + size)
            case Evidence():
                pass
        self._end += size

    def _reader(self, offset: int, end: int | None = None) -> Read:
        def read(size: int) -> bytes:
            nonlocal offset
            with storing(self.path):
                data = self._file.read(offset, size if end is None else min(size, end - offset))
            offset += len(data)
            return data

        return read


class _Memory(File):
    def close(self) -> None:
        pass


def _memory(data: bytes) -> File:
    return _Memory(BytesIO(data), sync=lambda stream: None)
