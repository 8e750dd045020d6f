/** Fast matrix multiplication. Pyodide's NumPy has no BLAS, so would take 90% of Expert's time. */
import program from "./product.wat";

/** A contiguous float32 matrix, as Pyodide hands over a NumPy array. */
export interface Matrix {
  getBuffer(type: "f32"): { data: Float32Array; shape: number[]; release(): void };
}

const PAGE_BYTES = 65_536;

/** Gives a function that sets `out` to a × b, where b's width is a multiple of 8. */
export async function loadProduct(): Promise<(a: Matrix, b: Matrix, out: Matrix) => void> {
  const { exports } = (await WebAssembly.instantiate(program)).instance;
  const memory = exports.memory as WebAssembly.Memory;
  const multiply = exports.multiply as (...numbers: number[]) => void;
  return (left, right, result) => {
    const [a, b, out] = [left.getBuffer("f32"), right.getBuffer("f32"), result.getBuffer("f32")];
    const [k, n] = b.shape as [number, number];
    const m = 4 * Math.ceil(a.data.length / k / 4);
    const bAt = m * k;
    const outAt = bAt + k * n;
    const panelAt = outAt + m * n;
    const lacking = 4 * (panelAt + 8 * k) - memory.buffer.byteLength;
    if (lacking > 0) memory.grow(Math.ceil(lacking / PAGE_BYTES));
    const numbers = new Float32Array(memory.buffer);
    numbers.set(a.data);
    numbers.set(b.data, bAt);
    multiply(0, 4 * bAt, 4 * outAt, 4 * panelAt, m, k, n);
    out.data.set(numbers.subarray(outAt, outAt + out.data.length));
    for (const buffer of [a, b, out]) buffer.release();
  };
}
