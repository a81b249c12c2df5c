// Computes with exact fractions of BigInts, as one would by hand.

const gcd = (a, b) => (b ? gcd(b, a % b) : a < 0n ? -a : a);

export class Fraction {
  constructor(top, bottom = /** @type {number | bigint} */ (1)) {
    const common = gcd(BigInt(top), BigInt(bottom));
    this.top = BigInt(top) / common;
    this.bottom = BigInt(bottom) / common;
  }

  /** Reads a number such as 12, -2.5 or 1/3. */
  static of(text) {
    const [, sign, whole, decimals = "", bottom] = text.match(
      /^([-+]?)(\d*)(?:\.(\d*))?(?:\/(\d+))?$/,
    );
    return new Fraction(Number(sign + whole + decimals), bottom ?? 10 ** decimals.length);
  }

  plus = ({ top, bottom }) =>
    new Fraction(this.top * bottom + top * this.bottom, this.bottom * bottom);
  minus = ({ top, bottom }) => this.plus({ top: -top, bottom });
  times = ({ top, bottom }) => new Fraction(this.top * top, this.bottom * bottom);
  over = (whole) => new Fraction(this.top, this.bottom * BigInt(whole));

  get value() {
    return Number(this.top) / Number(this.bottom);
  }

  /** Writes the number as a fraction, or as a decimal that ends in dots if it goes on. */
  written(asDecimal) {
    const sign = this.top < 0n ? "−" : "";
    const top = gcd(this.top, 0n);
    const { bottom } = this;
    if (bottom === 1n) return `${sign}${top}`;
    if (!asDecimal) return `${sign}${top}/${bottom}`;
    const cutOff = (digits) => {
      const places = Math.max(1, digits - 1 - Math.floor(Math.log10(Math.abs(this.value))));
      const scaled = top * 10n ** BigInt(places);
      const text = String(scaled / bottom).padStart(places + 1, "0");
      return {
        text: `${sign}${text.slice(0, -places)}.${text.slice(-places)}`,
        ends: !(scaled % bottom),
      };
    };
    return cutOff(7).ends ? cutOff(7).text.replace(/0+$/, "") : `${cutOff(4).text}…`;
  }
}
