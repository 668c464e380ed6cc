// The system calls about files, as Emscripten's C library makes them. They only translate to and from `OpenFiles`.
import { type Entry, ERRNO, FileError, FOLDER } from "./file-system.js";
import type { Caller, SystemCall } from "./import-table.js";
import type { Memory } from "./memory.js";

const MODES = { folder: 0o040755, file: 0o100644, stream: 0o010666 };
/** As both `dirent` and WASI number them. */
const KINDS = { folderEntry: 4, fileEntry: 8, wasiFile: 4 };
const STAT = { size: 96, modeAt: 4, lengthAt: 24, blockSizeAt: 32, inodeAt: 88 };
const DIRENT = { size: 280, nextAt: 8, sizeAt: 16, kindAt: 18, nameAt: 19 };
const WORKING_FOLDER = -100;
const DUPLICATING_COMMANDS = [0, 1030];
const REMOVES_FOLDER = 0x200;

const pathAt = ({ memory, process }: Caller, at: number, folder: number = WORKING_FOLDER): string =>
  process.files.resolve(memory.text(at), folder === WORKING_FOLDER ? undefined : folder);

const statPath = (caller: Caller, path: string, at: number): void =>
  writeStat(caller.memory, at, caller.process.files.system.find(path));

/** These answer with a result, or with the number of an error below zero. */
const LINUX_CALLS: Record<string, SystemCall> = {
  __syscall_openat: (caller, folder: number, path: number, flags: number) =>
    caller.process.files.open(pathAt(caller, path, folder), flags),
  __syscall_stat64: (caller, path: number, at: number) => statPath(caller, pathAt(caller, path), at),
  __syscall_lstat64: (caller, path: number, at: number) => statPath(caller, pathAt(caller, path), at),
  __syscall_newfstatat: (caller, folder: number, path: number, at: number) =>
    statPath(caller, pathAt(caller, path, folder), at),
  __syscall_fstat64: ({ memory, process }, file: number, at: number) =>
    writeStat(memory, at, process.files.entryOf(file)),
  __syscall_faccessat: (caller, folder: number, path: number) =>
    void caller.process.files.system.find(pathAt(caller, path, folder)),
  __syscall_getdents64({ memory, process }, folder: number, start: number, size: number): number {
    const children = process.files.nextChildren(folder, Math.floor(size / DIRENT.size));
    for (const [index, { name, entry }] of children.entries()) {
      const at = start + index * DIRENT.size;
      memory.setLong(at, 1);
      memory.setLong(at + DIRENT.nextAt, 0);
      memory.view.setUint16(at + DIRENT.sizeAt, DIRENT.size, true);
      memory.bytes[at + DIRENT.kindAt] = entry === FOLDER ? KINDS.folderEntry : KINDS.fileEntry;
      memory.setText(at + DIRENT.nameAt, name);
    }
    return children.length * DIRENT.size;
  },
  __syscall_getcwd({ memory, process }, at: number, size: number): number {
    if (3 * process.files.workingFolder.length >= size) throw new FileError("ERANGE");
    return memory.setText(at, process.files.workingFolder);
  },
  __syscall_chdir: (caller, path: number) => caller.process.files.enter(pathAt(caller, path)),
  __syscall_mkdirat: (caller, folder: number, path: number) =>
    void caller.process.files.system.create(pathAt(caller, path, folder), "folder"),
  __syscall_rmdir: (caller, path: number) => caller.process.files.system.remove(pathAt(caller, path), "folder"),
  __syscall_unlinkat: (caller, folder: number, path: number, flags: number) =>
    caller.process.files.system.remove(pathAt(caller, path, folder), flags & REMOVES_FOLDER ? "folder" : "file"),
  __syscall_renameat: (caller, folder: number, path: number, newFolder: number, newPath: number) =>
    caller.process.files.system.rename(pathAt(caller, path, folder), pathAt(caller, newPath, newFolder)),
  __syscall_ftruncate64: ({ process }, file: number, length: bigint) => process.files.truncate(file, Number(length)),
  __syscall_dup: ({ process }, file: number) => process.files.duplicate(file),
  __syscall_fcntl64: ({ process }, file: number, command: number) =>
    DUPLICATING_COMMANDS.includes(command) ? process.files.duplicate(file) : 0,
  // There are no links, terminals, modes or times.
  __syscall_readlinkat: () => -ERRNO.EINVAL,
  __syscall_ioctl: () => -ERRNO.ENOTTY,
  __syscall_chmod: () => 0,
  __syscall_utimensat: () => 0,
};

/** These answer with the number of an error, and write their result to memory. */
const WASI_CALLS: Record<string, SystemCall> = {
  fd_read({ memory, process }, file: number, listAt: number, count: number, resultAt: number): void {
    // A short read is allowed, and a second one could wait for input that the program has not asked for.
    const [buffer] = buffersAt(memory, listAt, count);
    memory.setWords(resultAt, buffer ? process.files.read(file, buffer) : 0);
  },
  fd_write({ memory, process }, file: number, listAt: number, count: number, resultAt: number): void {
    let written = 0;
    for (const buffer of buffersAt(memory, listAt, count)) {
      process.files.write(file, buffer);
      written += buffer.length;
    }
    memory.setWords(resultAt, written);
  },
  fd_seek: ({ memory, process }, file: number, offset: bigint, from: number, resultAt: number) =>
    memory.setLong(resultAt, process.files.seek(file, Number(offset), from)),
  fd_close: ({ process }, file: number) => process.files.close(file),
  fd_fdstat_get: ({ memory }, _file: number, at: number) => memory.setWords(at, KINDS.wasiFile, 0, 0, 0, 0, 0),
  fd_sync: () => 0,
};

export const FILE_CALLS: Record<string, SystemCall> = { ...answering(LINUX_CALLS, -1), ...answering(WASI_CALLS, 1) };

function answering(calls: Record<string, SystemCall>, signOfErrors: number): Record<string, SystemCall> {
  const guarded = (call: SystemCall): SystemCall => {
    return (...args) => {
      try {
        return call(...args);
      } catch (error) {
        if (error instanceof FileError) return signOfErrors * error.errno;
        throw error;
      }
    };
  };
  return Object.fromEntries(Object.entries(calls).map(([name, call]) => [name, guarded(call)]));
}

function buffersAt(memory: Memory, listAt: number, count: number): Uint8Array[] {
  const buffers: Uint8Array[] = [];
  for (let at = listAt; at < listAt + 8 * count; at += 8) {
    const [start, length] = [memory.word(at), memory.word(at + 4)];
    if (length > 0) buffers.push(memory.bytes.subarray(start, start + length));
  }
  return buffers;
}

/** A standard stream has no entry. */
function writeStat(memory: Memory, at: number, entry: Entry | undefined): void {
  memory.bytes.fill(0, at, at + STAT.size);
  memory.setWords(at + STAT.modeAt, entry === FOLDER ? MODES.folder : entry ? MODES.file : MODES.stream, 1);
  memory.setWords(at + STAT.blockSizeAt, 4096);
  if (!entry || entry === FOLDER) return;
  memory.setLong(at + STAT.lengthAt, entry.length);
  memory.setLong(at + STAT.inodeAt, entry.inode);
}
