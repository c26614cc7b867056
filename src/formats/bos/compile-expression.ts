// Each function gives the code that leaves a value on the stack. Nothing is folded.
import { OPCODES, type OpName } from "../cob/opcodes.ts";
import { ASSET_LIMITS } from "../limits.ts";
import { suggestion, type Compilation } from "./compilation.ts";
import { standardConstants } from "./constants.ts";
import { DIALECTS, scaleDecimal, type Scale } from "./dialects.ts";
import { OPERATOR_OF } from "./grammar.ts";
import { within32Bits } from "./token-reader.ts";
import { SourceError, type Token } from "./tokens.ts";

export function words(op: OpName, ...operands: number[]): number[] {
  return [OPCODES[op].word, ...operands];
}

export function expression(unit: Compilation, minLevel = 0): number[] {
  const { reader } = unit;
  const code = unary(unit);
  for (let operator; (operator = OPERATOR_OF.get(reader.peek().key)) && operator.level >= minLevel;) {
    const token = reader.next();
    if (operator.op === "modulo") unit.forbidModulo(token);
    for (const word of expression(unit, operator.level + 1)) code.push(word);
    code.push(OPCODES[operator.op].word);
  }
  return code;
}

function unary(unit: Compilation): number[] {
  const { reader } = unit;
  return reader.nested(() => {
    if (reader.accept("!") || reader.accept("not")) return unary(unit).concat(words("not"));
    if (reader.accept("~")) return unary(unit).concat(words("bitNot"));
    if (reader.peek(1).kind !== "number" && reader.accept("-"))
      return words("push", 0).concat(unary(unit), words("subtract"));
    if (!reader.accept("get")) return primary(unit);

    const [token, id] = [reader.peek(), primary(unit)];
    if (reader.peek().key !== "(") return id.concat(words("get"));
    const given = reader.bracketedList(() => expression(unit));
    if (given.length > 4) throw new SourceError(token, "get takes four values at most");
    while (given.length < 4) given.push(words("push", 0));
    return id.concat(...given, words("getWith"));
  });
}

function primary(unit: Compilation): number[] {
  const { reader } = unit;
  const token = reader.peek();
  if (token.kind === "number" || token.key === "-") return words("push", reader.integer());
  if (reader.accept("(")) {
    const code = expression(unit);
    reader.expect(")");
    return code;
  }
  if (reader.accept("[")) return words("push", scaled(unit, DIALECTS[unit.dialect].distance, "]"));
  if (reader.accept("<")) return words("push", scaled(unit, DIALECTS[unit.dialect].angle, ">"));
  if (reader.accept("true") || reader.accept("false")) return words("push", Number(token.key === "true"));
  if (reader.accept("rand")) {
    const given = reader.bracketedList(() => expression(unit));
    if (given.length !== 2) throw new SourceError(token, "rand takes the lowest and the highest value");
    return given.flat().concat(words("rand"));
  }
  if (reader.accept("play-sound") || reader.accept("mission-command")) return soundCall(unit, token);
  if (token.key === "unknown_unit_value" && reader.peek(1).key === "(") {
    reader.next();
    return primary(unit);
  }
  return namedValue(unit, reader.name("a value"));
}

function scaled({ reader }: Compilation, scale: Scale, close: string): number {
  let [sign, brackets] = [1, 0];
  for (;;) {
    if (reader.accept("-")) sign = -sign;
    else if (reader.accept("(")) brackets++;
    else if (!reader.accept("+")) break;
  }
  const token = reader.peek();
  const value = within32Bits(sign * scaleDecimal(reader.decimal(), scale), token);
  while (brackets-- > 0) reader.expect(")");
  // In <30>==a, the bracket and the first equals sign were read as one.
  if (reader.peek().key === `${close}=` && reader.peek(1).key === "=")
    reader.tokens[++reader.position] = { ...reader.peek(), text: "==", key: "==" };
  else reader.expect(close);
  return value;
}

function soundCall(unit: Compilation, token: Token): number[] {
  const { reader } = unit;
  if (!unit.isKingdoms)
    throw new SourceError(token, `${token.text} is for Kingdoms, whose sources say #define TAK`);
  reader.expect("(");
  const name = reader.peek();
  if (name.kind !== "string" && name.kind !== "number") throw reader.expected("a name in double quotes");
  if (name.text.length > ASSET_LIMITS.nameBytes + 2 || name.text.includes("\0"))
    throw reader.expected("a shorter name");
  const sound =
    name.kind === "number"
      ? reader.integer()
      : unit.sounds.use({ ...reader.next(), text: name.text.slice(1, -1) });
  const given = reader.accept(",") ? reader.list(() => expression(unit)) : [];
  reader.expect(")");
  if (token.key === "mission-command")
    return given.flat().concat(words("missionCommand", sound, given.length));
  if (given.length !== 1) throw new SourceError(token, "play-sound takes a name and a priority");
  return given[0].concat(words("playSound", sound));
}

function namedValue(unit: Compilation, token: Token): number[] {
  const { locals, statics, pieces } = unit;
  for (const [op, names] of [
    ["pushLocal", locals],
    ["pushStatic", statics],
    ["push", pieces],
  ] as const) {
    const index = names.indexOf(token);
    if (index === undefined) continue;
    const declared = names.tokens[index].text;
    if (declared !== token.text && standardConstants(unit.isKingdoms).some(({ name }) => name === token.text))
      unit.warn(
        token,
        `${token.text} refers to your ${declared} here. For the standard constant, include its header`,
      );
    return words(op, index);
  }
  // So that a source needs no header for them.
  const constants = standardConstants(unit.isKingdoms);
  const values = constants.find(({ name }) => name === token.text)?.text.match(/\d+/g);
  if (values)
    return values
      .flatMap((value) => words("push", Number(value)))
      .concat(values.length > 1 ? words("bitOr") : []);

  const known = [locals, statics, pieces].flatMap(({ names }) => names);
  const hint = suggestion(token, [...known, ...constants.map(({ name }) => name)]);
  throw new SourceError(token, `${token.text} is not a variable, a piece or a constant${hint}`);
}
