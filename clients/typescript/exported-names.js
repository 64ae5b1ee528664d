// Prints, as JSON, the names that the package exports and the members of its own types.

import ts from "typescript";

const program = ts.createProgram(["src/index.ts"], {
  strict: true,
  target: ts.ScriptTarget.ES2022,
  module: ts.ModuleKind.NodeNext,
});
const checker = program.getTypeChecker();
const index = checker.getSymbolAtLocation(program.getSourceFile("src/index.ts"));
const isIn = (symbol, folder) =>
  symbol.declarations?.some((each) => each.getSourceFile().fileName.includes(folder));

function parts(symbol) {
  // `buf breaking` guards the members of what is generated.
  if (isIn(symbol, "src/gen/")) return [];
  if (symbol.flags & ts.SymbolFlags.Function) {
    return symbol.valueDeclaration.parameters.map(
      (each, at) => `${at + 1}:${each.name.text}${checker.isOptionalParameter(each) ? "" : "!"}`,
    );
  }
  const type = checker.getDeclaredTypeOfSymbol(symbol);
  if (type.isUnion()) return type.types.map((each) => each.value).sort();
  const own = type.getProperties().filter((each) => !isIn(each, "node_modules/typescript/"));
  return own.map((each) => each.name).sort();
}

const resolved = (each) => (each.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(each) : each);
const names = checker.getExportsOfModule(index).map((each) => [each.name, parts(resolved(each))]);
console.log(JSON.stringify(Object.fromEntries(names)));
