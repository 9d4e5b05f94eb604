// NaCl's box and secretbox: X25519, XSalsa20 and Poly1305. A page on plain HTTP has no `crypto.subtle`.
// None of this runs in constant time. The tests compare it with libsodium.

const P = 2n ** 255n - 19n;
const POLY_P = 2n ** 130n - 5n;
const BASE = Uint8Array.of(9);
const TAG = 16;
/** "expand 32-byte k" */
const SIGMA = [0x61707865, 0x3320646e, 0x79622d32, 0x6b206574];
/** A double round's quarters: four of columns, then four of rows. */
const QUARTERS = [
  [0, 4, 8, 12],
  [5, 9, 13, 1],
  [10, 14, 2, 6],
  [15, 3, 7, 11],
  [0, 1, 2, 3],
  [5, 6, 7, 4],
  [10, 11, 8, 9],
  [15, 12, 13, 14],
];

/** @param {Uint8Array} bytes */
const viewOf = (bytes) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** @param {Uint8Array} bytes Little-endian. */
const toNumber = (bytes) => bytes.reduceRight((sum, byte) => (sum << 8n) | BigInt(byte), 0n);

/** @param {bigint} number @param {number} length */
const toBytes = (number, length) =>
  Uint8Array.from({ length }, (_, i) => Number((number >> BigInt(8 * i)) & 255n));

/** @param {Uint8Array[]} parts */
export function joined(...parts) {
  const whole = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

/** @param {bigint} number */
function inverse(number) {
  let result = 1n;
  for (const bit of (P - 2n).toString(2)) result = (result * result * (bit === "1" ? number : 1n)) % P;
  return result;
}

/** The Montgomery ladder of RFC 7748. @param {Uint8Array} secret @param {Uint8Array} point */
export function x25519(secret, point = BASE) {
  const scalar = (toNumber(secret) & (2n ** 254n - 8n)) | (2n ** 254n);
  const u = BigInt.asUintN(255, toNumber(point));
  let [low, high] = [
    [1n, 0n],
    [u, 1n],
  ];
  for (const bit of scalar.toString(2)) {
    const [[x2, z2], [x3, z3]] = bit === "1" ? [high, low] : [low, high];
    const [aa, bb] = [(x2 + z2) ** 2n % P, (x2 - z2) ** 2n % P];
    const [da, cb] = [((x3 - z3) * (x2 + z2)) % P, ((x3 + z3) * (x2 - z2)) % P];
    const doubled = [(aa * bb) % P, ((aa - bb) * (aa + 121665n * (aa - bb))) % P];
    const added = [(da + cb) ** 2n % P, (u * (da - cb) ** 2n) % P];
    [low, high] = bit === "1" ? [added, doubled] : [doubled, added];
  }
  return toBytes((((low[0] * inverse(low[1])) % P) + P) % P, 32);
}

/** @param {Uint8Array} key @param {Uint8Array} input 16 bytes. */
function salsaState(key, input) {
  const [k, n] = [key, input].map((bytes) =>
    Array.from({ length: bytes.length / 4 }, (_, i) => viewOf(bytes).getInt32(4 * i, true)),
  );
  return Int32Array.of(SIGMA[0], ...k.slice(0, 4), SIGMA[1], ...n, SIGMA[2], ...k.slice(4), SIGMA[3]);
}

/** @param {number} word @param {number} bits */
const rotated = (word, bits) => (word << bits) | (word >>> (32 - bits));

/** Twenty rounds, in place. @param {Int32Array} x */
function stir(x) {
  for (let round = 0; round < 10; round++) {
    for (const [a, b, c, d] of QUARTERS) {
      x[b] ^= rotated((x[a] + x[d]) | 0, 7);
      x[c] ^= rotated((x[b] + x[a]) | 0, 9);
      x[d] ^= rotated((x[c] + x[b]) | 0, 13);
      x[a] ^= rotated((x[d] + x[c]) | 0, 18);
    }
  }
  return x;
}

/** @param {Uint8Array} key @param {Uint8Array} input */
function hsalsa(key, input) {
  const [x, out] = [stir(salsaState(key, input)), new Uint8Array(32)];
  for (const [i, word] of [0, 5, 10, 15, 6, 7, 8, 9].entries()) viewOf(out).setInt32(4 * i, x[word], true);
  return out;
}

/** XSalsa20's stream. @param {Uint8Array} key @param {Uint8Array} nonce @param {number} length */
function stream(key, nonce, length) {
  const state = salsaState(hsalsa(key, nonce.subarray(0, 16)), joined(nonce.subarray(16), new Uint8Array(8)));
  const out = new Uint8Array(64 * Math.ceil(length / 64));
  const [view, x] = [viewOf(out), new Int32Array(16)];
  for (let at = 0; at < length; at += 64, state[8]++) {
    x.set(state);
    stir(x);
    for (let i = 0; i < 16; i++) view.setInt32(at + 4 * i, x[i] + state[i], true);
  }
  return out;
}

/** @param {Uint8Array} key @param {Uint8Array} message */
function poly1305(key, message) {
  const r = toNumber(key.subarray(0, 16)) & 0x0ffffffc0ffffffc0ffffffc0fffffffn;
  const view = viewOf(message);
  let sum = 0n;
  for (let at = 0; at < message.length; at += 16) {
    const block =
      at + 16 <= message.length
        ? view.getBigUint64(at, true) | (view.getBigUint64(at + 8, true) << 64n) | (1n << 128n)
        : toNumber(joined(message.subarray(at), Uint8Array.of(1)));
    sum = ((sum + block) * r) % POLY_P;
  }
  return toBytes(sum + toNumber(key.subarray(16, 32)), TAG);
}

/** @param {Uint8Array} key @param {Uint8Array} nonce @param {Uint8Array} plain */
export function seal(key, nonce, plain) {
  const pad = stream(key, nonce, 32 + plain.length);
  const hidden = plain.map((byte, i) => byte ^ pad[32 + i]);
  return joined(poly1305(pad, hidden), hidden);
}

/** Null if it is forged. @param {Uint8Array} key @param {Uint8Array} nonce @param {Uint8Array} sealed */
export function open(key, nonce, sealed) {
  const hidden = sealed.subarray(TAG);
  const pad = stream(key, nonce, 32 + hidden.length);
  const differs = poly1305(pad, hidden).reduce((bits, byte, i) => bits | (byte ^ sealed[i]), 0);
  return differs || sealed.length < TAG ? null : hidden.map((byte, i) => byte ^ pad[32 + i]);
}

/** The key of a box between two parties. @param {Uint8Array} secret @param {Uint8Array} theirs */
export function sharedKey(secret, theirs) {
  return hsalsa(x25519(secret, theirs), new Uint8Array(16));
}
