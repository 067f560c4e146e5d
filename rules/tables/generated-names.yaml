# Names that break generated code. Those that a generator escapes, such as every C++ and Go
# keyword, are not here. Tried with protoc 35.1, protoc-gen-go 1.28, g++ 12 on glibc, and javac 17.
python_keywords: [
  "False", "None", "True", and, as, assert, async, await, break, class, continue, def, del, elif,
  else, except, finally, for, from, global, if, import, in, is, lambda, nonlocal, not, or, pass,
  raise, return, try, while, with, yield,
]
java_keywords: [
  abstract, assert, boolean, break, byte, case, catch, char, class, const, continue, default, do,
  double, else, enum, extends, "false", final, finally, float, for, goto, if, implements, import,
  instanceof, int, interface, long, native, new, "null", package, private, protected, public,
  return, short, static, strictfp, super, switch, synchronized, this, throw, throws, transient,
  "true", try, void, volatile, while,
]
# From the system headers that a .pb.h includes, less those that protobuf undefines.
cpp_macros: [
  BIG_ENDIAN, BUFSIZ, BYTE_ORDER, CHAR_MAX, CHAR_MIN, CLOCK_BOOTTIME, CLOCK_MONOTONIC,
  CLOCK_REALTIME, CLOCK_TAI, E2BIG, EACCES, EADDRINUSE, EADDRNOTAVAIL, EADV, EAFNOSUPPORT, EAGAIN,
  EALREADY, EBADE, EBADF, EBADFD, EBADMSG, EBADR, EBADRQC, EBADSLT, EBFONT, EBUSY, ECANCELED,
  ECHILD, ECHRNG, ECOMM, ECONNABORTED, ECONNREFUSED, ECONNRESET, EDEADLK, EDEADLOCK, EDESTADDRREQ,
  EDOM, EDOTDOT, EDQUOT, EEXIST, EFAULT, EFBIG, EHOSTDOWN, EHOSTUNREACH, EHWPOISON, EIDRM, EILSEQ,
  EINPROGRESS, EINTR, EINVAL, EIO, EISCONN, EISDIR, EISNAM, EKEYEXPIRED, EKEYREJECTED,
  EKEYREVOKED, EL2HLT, EL2NSYNC, EL3HLT, EL3RST, ELIBACC, ELIBBAD, ELIBEXEC, ELIBMAX, ELIBSCN,
  ELNRNG, ELOOP, EMEDIUMTYPE, EMFILE, EMLINK, EMSGSIZE, EMULTIHOP, ENAMETOOLONG, ENAVAIL,
  ENETDOWN, ENETRESET, ENETUNREACH, ENFILE, ENOANO, ENOBUFS, ENOCSI, ENODATA, ENODEV, ENOENT,
  ENOEXEC, ENOKEY, ENOLCK, ENOLINK, ENOMEDIUM, ENOMEM, ENOMSG, ENONET, ENOPKG, ENOPROTOOPT,
  ENOSPC, ENOSR, ENOSTR, ENOSYS, ENOTBLK, ENOTCONN, ENOTDIR, ENOTEMPTY, ENOTNAM, ENOTRECOVERABLE,
  ENOTSOCK, ENOTSUP, ENOTTY, ENOTUNIQ, ENXIO, EOF, EOPNOTSUPP, EOVERFLOW, EOWNERDEAD, EPERM,
  EPFNOSUPPORT, EPIPE, EPROTO, EPROTONOSUPPORT, EPROTOTYPE, ERANGE, EREMCHG, EREMOTE, EREMOTEIO,
  ERESTART, ERFKILL, EROFS, ESHUTDOWN, ESOCKTNOSUPPORT, ESPIPE, ESRCH, ESRMNT, ESTALE, ESTRPIPE,
  ETIME, ETIMEDOUT, ETOOMANYREFS, ETXTBSY, EUCLEAN, EUNATCH, EUSERS, EWOULDBLOCK, EXDEV, EXFULL,
  EXIT_FAILURE, EXIT_SUCCESS, HUGE_VAL, INFINITY, INT16_MAX, INT16_MIN, INT32_MAX, INT32_MIN,
  INT64_MAX, INT64_MIN, INT8_MAX, INT8_MIN, INT_MAX, INT_MIN, LINE_MAX, LITTLE_ENDIAN, LONG_MAX,
  LONG_MIN, NAME_MAX, NAN, PATH_MAX, RAND_MAX, SCHED_BATCH, SCHED_FIFO, SCHED_IDLE, SCHED_OTHER,
  SCHED_RR, SEEK_CUR, SEEK_END, SEEK_SET, SIZE_MAX, STDERR_FILENO, STDIN_FILENO, STDOUT_FILENO,
  TIME_UTC, UCHAR_MAX, UINT16_MAX, UINT32_MAX, UINT64_MAX, UINT8_MAX, UINT_MAX, ULONG_MAX, errno,
  unix,
]
taken:
  field:
    DESCRIPTOR: DESCRIPTOR in Python
    default_instance: getDefaultInstance() in Java
    descriptor: getDescriptor() in Java
    proto_reflect: ProtoReflect() in Go
    ByteSize: ByteSize() in Python
    Clear: Clear() in Python
    ClearField: ClearField() in Python
    CopyFrom: CopyFrom() in Python
    HasField: HasField() in Python
    IsInitialized: IsInitialized() in Python
    ListFields: ListFields() in Python
    MergeFrom: MergeFrom() in Python
    ParseFromString: ParseFromString() in Python
    SerializeToString: SerializeToString() in Python
    WhichOneof: WhichOneof() in Python
  oneof:
    proto_reflect: ProtoReflect() in Go
  message:
    Builder: the Builder class in Java
    DESCRIPTOR: DESCRIPTOR in Python
  enum value:
    DESCRIPTOR: DESCRIPTOR in Python
    Name: the enum's Name() in Python
    UNRECOGNIZED: the value that Java adds to an open enum
    VALUES: the enum's VALUES in Java
    Value: the enum's Value() in Python
    items: the enum's items() in Python
    keys: the enum's keys() in Python
    value: the enum's value in Java
    values: the enum's values() in Python
