// The few messages of https://github.com/onnx/onnx/blob/main/onnx/onnx.proto that a graph needs, by field number.

export const TYPES = { float: 1, int32: 6, int64: 7, bfloat16: 16 } as const;

type ElementType = keyof typeof TYPES;
type Field = [number: number, value: number | string | Uint8Array | { float: number }];
export type Attributes = Record<string, number | { float: number }>;

function varint(value: number) {
  const bytes = [];
  let rest = BigInt.asUintN(64, BigInt(value));
  for (; rest > 127n; rest >>= 7n) bytes.push(Number(rest & 127n) | 128);
  return Buffer.from([...bytes, Number(rest)]);
}

const bytesOf = (values: { buffer: ArrayBuffer }) => new Uint8Array(values.buffer);

function encode([number, value]: Field) {
  if (typeof value === "number") return [varint(number * 8), varint(value)];
  if (typeof value === "object" && "float" in value)
    return [varint(number * 8 + 5), bytesOf(Float32Array.of(value.float))];
  const bytes = Buffer.from(value);
  return [varint(number * 8 + 2), varint(bytes.length), bytes];
}

const message = (...fields: Field[]) => Buffer.concat(fields.flatMap(encode));
const each = (number: number, values: Field[1][]) => values.map((value): Field => [number, value]);

/** A name stands for a length that is known only when the graph runs. */
function port(name: string, type: ElementType, shape: (number | string)[]) {
  const lengths = shape.map((length) => message([typeof length === "number" ? 1 : 2, length]));
  return message([1, name], [2, message([1, message([1, TYPES[type]], [2, message(...each(1, lengths))])])]);
}

const attribute = ([name, value]: [string, Attributes[string]]) =>
  typeof value === "number"
    ? message([1, name], [3, value], [20, 2])
    : message([1, name], [2, value], [20, 1]);

/** Collects a graph. Each step returns the name of its value, for later steps to use. */
export function createGraph() {
  const fields: Field[] = [];
  const add = (number: number, name: string, value: Uint8Array) => {
    fields.push([number, value]);
    return name;
  };
  const tensor = (type: ElementType, shape: number[], ...data: Field[]) => {
    const name = `tensor${fields.length}`;
    return add(5, name, message(...each(1, shape), [2, TYPES[type]], [8, name], ...data));
  };

  return {
    input: (name: string, type: ElementType, shape: (number | string)[]) =>
      add(11, name, port(name, type, shape)),
    output: (name: string, shape: (number | string)[]) => add(12, name, port(name, "float", shape)),
    floats: (shape: number[], values: Float32Array<ArrayBuffer>) =>
      tensor("float", shape, [9, bytesOf(values)]),
    integer: (value: number) => tensor("int64", [1], [7, value]),
    /** A tensor that stays in another file of the same folder. */
    external(
      type: ElementType,
      shape: number[],
      place: { location: string; offset: number; length: number },
    ) {
      const entries = Object.entries(place).map(([key, value]) => message([1, key], [2, String(value)]));
      return tensor(type, shape, ...each(13, entries), [14, 1]);
    },
    /** `operator` may have a domain before a colon. */
    node(operator: string, inputs: string[], attributes: Attributes = {}, outputs?: string[]) {
      const [type = "", domain = ""] = operator.split(":").reverse();
      const [first = `value${fields.length}`, ...others] = outputs ?? [];
      const settings = each(5, Object.entries(attributes).map(attribute));
      return add(
        1,
        first,
        message(...each(1, inputs), ...each(2, [first, ...others]), [4, type], ...settings, [7, domain]),
      );
    },
    toModel: () =>
      message(
        [1, 10],
        [7, message([2, "model"], ...fields)],
        [8, message([1, ""], [2, 21])],
        [8, message([1, "com.microsoft"], [2, 1])],
      ),
  };
}
