"""Just enough PNG to make test images and to look at gridpath's."""

import struct
import zlib

GREY, RGB, PALETTE, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png(rows, width, colour=GREY, depth=8, extra=b"", height=None):
    header = struct.pack(">IIBBBBB", width, height or len(rows), depth, colour, 0, 0, 0)
    data = zlib.compress(b"".join(b"\0" + bytes(row) for row in rows))
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + extra + chunk(b"IDAT", data) + chunk(b"IEND", b"")


def size_of(data):
    return struct.unpack(">II", data[16:24])


def pixels_of(data):
    """The rows of an 8-bit RGB image, as tuples."""
    width, height = size_of(data)
    packed, at = b"", 8
    while at < len(data):
        size, kind = struct.unpack(">I4s", data[at : at + 8])
        packed += data[at + 8 : at + 8 + size] if kind == b"IDAT" else b""
        at += size + 12
    raw, stride = zlib.decompress(packed), width * 3 + 1
    rows, above = [], bytearray(stride + 2)
    for y in range(height):
        method, row = raw[y * stride], bytearray(3) + raw[y * stride + 1 : (y + 1) * stride]
        for x in range(3, len(row) if method else 0):
            left, up, corner = row[x - 3], above[x], above[x - 3]
            if method == 4:
                guess = min((left, up, corner), key=lambda near: abs(left + up - corner - near))
            else:
                guess = (left, up, (left + up) // 2)[method - 1]
            row[x] = (row[x] + guess) & 255
        rows.append(list(zip(row[3::3], row[4::3], row[5::3])))
        above = row
    return rows
