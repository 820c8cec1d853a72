import { concatBytes, integerBytes, nameBytes, Wire } from '../records/wire.ts';
import { CLASS, type ReceivedMessage, type Signature, TYPE } from './message.ts';

// Transaction signatures, RFC 8945.

export const TSIG_ERROR = { BADSIG: 16, BADKEY: 17, BADTIME: 18 } as const;
export type TsigFault = keyof typeof TSIG_ERROR;

const FUDGE_SECONDS = 300;
const ADDITIONAL_COUNT_OFFSET = 10;
/** A transfer may leave so many messages in a row unsigned. */
const MOST_UNSIGNED = 99;
const NOTHING = new Uint8Array();

export interface TsigKey {
  name: string;
  algorithm: string;
  /** It is passed in, since this package also runs in a browser. */
  hmac(data: Uint8Array): Uint8Array;
}

function counted(bytes: Uint8Array): ArrayLike<number>[] {
  return [integerBytes(bytes.length, 16), bytes];
}

function timersOf({ signedAtSeconds, fudgeSeconds }: Signature): ArrayLike<number>[] {
  return [integerBytes(signedAtSeconds, 48), integerBytes(fudgeSeconds, 16)];
}

function variablesOf(signature: Signature): ArrayLike<number>[] {
  const { keyName, algorithm, error, other } = signature;
  const record = [nameBytes(keyName), integerBytes(CLASS.any, 16), integerBytes(0, 32)];
  return [
    ...record,
    nameBytes(algorithm),
    ...timersOf(signature),
    integerBytes(error, 16),
    ...counted(other),
  ];
}

function changeAdditionalCount(message: Uint8Array, change: number): void {
  const count = new Wire(message.subarray(ADDITIONAL_COUNT_OFFSET)).integer(16);
  message.set(integerBytes(count + change, 16), ADDITIONAL_COUNT_OFFSET);
}

function withSignature(message: Uint8Array, signature: Signature): Uint8Array {
  const { keyName, algorithm, mac, originalId, error, other } = signature;
  const ending = [integerBytes(originalId, 16), integerBytes(error, 16), ...counted(other)];
  const data = concatBytes([
    nameBytes(algorithm),
    ...timersOf(signature),
    ...counted(mac),
    ...ending,
  ]);
  const head = [
    nameBytes(keyName),
    integerBytes(TYPE.TSIG, 16),
    integerBytes(CLASS.any, 16),
    integerBytes(0, 32),
  ];
  const signed = concatBytes([message, ...head, ...counted(data)]);
  changeAdditionalCount(signed, 1);
  return signed;
}

/** In constant time. A MAC that is cut short does not match. */
function isSameMac(a: Uint8Array, b: Uint8Array): boolean {
  return (
    a.length === b.length &&
    a.reduce((bits, byte, place) => bits | (byte ^ (b[place] ?? 0)), 0) === 0
  );
}

/** The answer to a request whose key or MAC is wrong, which has no MAC of its own. */
export function withTsigError(
  response: Uint8Array,
  request: Signature,
  fault: TsigFault,
): Uint8Array {
  return withSignature(response, {
    ...request,
    mac: NOTHING,
    other: NOTHING,
    error: TSIG_ERROR[fault],
  });
}

/** One request and its responses, for either side. Each signature covers the one before it. */
export class TsigExchange {
  readonly #key: TsigKey;
  readonly #unsigned: Uint8Array[] = [];
  #lastMac: Uint8Array | null = null;
  #signedCount = 0;

  constructor(key: TsigKey) {
    this.#key = key;
  }

  /** False while the last message that was received has no signature that covers it. */
  get isCovered(): boolean {
    return this.#unsigned.length === 0;
  }

  /** With `tooLate`, it answers that request with BADTIME and our own time. */
  sign(message: Uint8Array, nowSeconds: number, tooLate?: Signature): Uint8Array {
    const signature = {
      keyName: this.#key.name,
      algorithm: this.#key.algorithm,
      signedAtSeconds: tooLate?.signedAtSeconds ?? nowSeconds,
      fudgeSeconds: FUDGE_SECONDS,
      mac: NOTHING,
      originalId: new Wire(message).integer(16),
      error: tooLate ? TSIG_ERROR.BADTIME : 0,
      other: tooLate ? Uint8Array.from(integerBytes(nowSeconds, 48)) : NOTHING,
    };
    return withSignature(message, { ...signature, mac: this.#nextMac(message, signature) });
  }

  verify(bytes: Uint8Array, { signature }: ReceivedMessage, nowSeconds: number): TsigFault | null {
    if (!signature) {
      const isWithinTransfer = this.#signedCount > 1 && this.#unsigned.push(bytes) <= MOST_UNSIGNED;
      return isWithinTransfer ? null : 'BADSIG';
    }
    const isOurs =
      signature.keyName === this.#key.name && signature.algorithm === this.#key.algorithm;
    if (!isOurs || signature.error === TSIG_ERROR.BADKEY) return 'BADKEY';

    const asSigned = Uint8Array.from(bytes.subarray(0, signature.offset));
    asSigned.set(integerBytes(signature.originalId, 16));
    changeAdditionalCount(asSigned, -1);
    if (!isSameMac(this.#nextMac(asSigned, signature), signature.mac)) return 'BADSIG';
    const isFresh =
      Math.abs(nowSeconds - signature.signedAtSeconds) <=
      Math.min(signature.fudgeSeconds, FUDGE_SECONDS);
    return isFresh && signature.error !== TSIG_ERROR.BADTIME ? null : 'BADTIME';
  }

  #nextMac(message: Uint8Array, signature: Signature): Uint8Array {
    const before = this.#lastMac ? counted(this.#lastMac) : [];
    const after = this.#signedCount > 1 ? timersOf(signature) : variablesOf(signature);
    this.#signedCount += 1;
    this.#lastMac = this.#key.hmac(
      concatBytes([...before, ...this.#unsigned.splice(0), message, ...after]),
    );
    return this.#lastMac;
  }
}
