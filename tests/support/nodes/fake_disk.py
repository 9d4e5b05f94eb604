"""A disk in memory that fills up, and that loses or tears what wasn't synced when the power goes.

Only the system's own calls are replaced, so the real `Disk` decides what is synced, and when.
"""

import errno
import io
import os
from copy import deepcopy
from itertools import count

from p2pcards.storage.disk import Disk

_IDS = count()


def _error(number, path=None):
    return OSError(number, os.strerror(number), path and str(path))


class Inode:
    def __init__(self):
        self.data = bytearray()
        self.synced = b""
        self.modified = 0
        self.id = f"{next(_IDS):09}"
        """A deep copy has the same, as a snapshot does."""

    def lose_power(self, random):
        """Of what wasn't synced, any beginning survives, and a stretch of that may be zeros."""
        if self.data.startswith(self.synced):
            unsynced = self.data[len(self.synced) :]
            kept = unsynced[: random.choice([0, len(unsynced), random.randint(0, len(unsynced))])]
            if random.random() < 0.3:
                start, end = sorted(random.randint(0, len(kept)) for _ in range(2))
                kept[start:end] = bytes(end - start)
            self.synced += kept
        self.data = bytearray(self.synced)


class Drive:
    """What outlives a process."""

    def __init__(self):
        self.files = {}
        self.locks = set()
        self.room = None
        """Bytes that can still be written, if there is a limit."""
        self.read_only = False
        self.clock = count()
        self._synced_names = {}

    def sync_names(self, folder):
        elsewhere = {path: inode for path, inode in self._synced_names.items() if path.parent != folder}
        self._synced_names = elsewhere | {p: inode for p, inode in self.files.items() if p.parent == folder}

    def lose_power(self, random):
        for folder in sorted({path.parent for path in (*self.files, *self._synced_names)}):
            if random.random() < 0.5:
                self.sync_names(folder)
        self.files = dict(self._synced_names)
        for inode in self.files.values():
            inode.lose_power(random)

    def put_back(self, files, as_copy):
        self.files = deepcopy(files)
        for inode in self.files.values():
            inode.synced, inode.id = bytes(inode.data), Inode().id if as_copy else inode.id
        self._synced_names = dict(self.files)

    def is_durable(self, data):
        """Whether these bytes would survive any power cut."""
        return any(data in inode.synced for inode in self._synced_names.values())

    def holds(self, data):
        return any(data in inode.data for inode in self.files.values())


class FakeDisk(Disk):
    """One process's use of a drive. `before_write` is called ahead of every change, and may raise."""

    def __init__(self, drive, before_write=lambda: None):
        self.drive = drive
        self._before_write = before_write

    def will_write(self, path=None):
        self._before_write()
        if self.drive.read_only:
            raise _error(errno.EROFS, path)

    def exists(self, path):
        return path in self.drive.files

    def file_id(self, path):
        return self.drive.files[path].id

    def list(self, folder, suffix):
        found = {
            p: i.modified for p, i in self.drive.files.items() if (p.parent, p.suffix) == (folder, suffix)
        }
        return dict(sorted(found.items(), key=lambda item: -item[1]))

    def lock(self, path):
        if path in self.drive.locks:
            return None
        if path not in self.drive.files:
            self._open(path, "x+b")
        self.drive.locks.add(path)
        return lambda: self.drive.locks.remove(path)

    def _open(self, path, mode, permissions=None):
        if mode == "x+b":
            self.will_write(path)
            if path in self.drive.files:
                raise _error(errno.EEXIST, path)
            self.drive.files[path] = Inode()
        if path not in self.drive.files:
            raise _error(errno.ENOENT, path)
        return _Stream(self, self.drive.files[path])

    def _rename(self, source, target):
        self.will_write(source)
        self.drive.files[target] = self.drive.files.pop(source)

    def _unlink(self, path):
        if path in self.drive.files:
            self.will_write(path)
            del self.drive.files[path]

    def _make_folder(self, path):
        """Folders are only the beginnings of names here."""

    def _sync(self, stream):
        self.will_write()
        stream.inode.synced = bytes(stream.inode.data)

    def _sync_folder(self, folder):
        self.will_write(folder)
        self.drive.sync_names(folder)


class _Stream(io.RawIOBase):
    def __init__(self, disk, inode):
        self.inode = inode
        self._disk, self._drive = disk, disk.drive
        self._at = 0

    def seek(self, offset, whence=os.SEEK_SET):
        self._at = offset + (len(self.inode.data) if whence == os.SEEK_END else 0)
        return self._at

    def read(self, size=-1):
        data = bytes(self.inode.data[self._at : None if size < 0 else self._at + size])
        self._at += len(data)
        return data

    def write(self, data):
        self._disk.will_write()
        if self._drive.room is not None:
            if not self._drive.room:
                raise _error(errno.ENOSPC)
            data = data[: self._drive.room]
            self._drive.room -= len(data)
        self.inode.data[self._at : self._at + len(data)] = data
        self.inode.modified = next(self._drive.clock)
        self._at += len(data)
        return len(data)

    def truncate(self, size):
        self._disk.will_write()
        del self.inode.data[size:]
