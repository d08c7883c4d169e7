// Parses the outermost level of a source.
#include <algorithm>

#include "ptx/body.hpp"

namespace ptx {
namespace {

using Kind = Symbol::Kind;

int parseVersion(Lexer& lexer) {
  const std::string_view text = lexer.peek();
  const auto digit = [&](size_t index) { return text[index] >= '0' && text[index] <= '9'; };
  if (text.size() != 3 || !digit(0) || text[1] != '.' || !digit(2)) lexer.unexpected("a version");
  lexer.next();
  return (text[0] - '0') * 10 + (text[2] - '0');
}

int parseTarget(Lexer& lexer) {
  int target = 0;
  do {
    std::string_view name = lexer.name();
    if (name == "debug" || name.starts_with("texmode_")) continue;
    if (!name.starts_with("sm_") || name.size() > 7) lexer.reject("unknown target " + quote(name));
    for (name.remove_prefix(3); !name.empty() && name[0] >= '0' && name[0] <= '9';) {
      target = target * 10 + (name[0] - '0');
      name.remove_prefix(1);
    }
  } while (target < 1000 && lexer.accept(","));
  if (target == 0) lexer.reject("the target names no architecture");
  return target;
}

Header parseHeader(Lexer& lexer) {
  lexer.expect(".version");
  const int version = parseVersion(lexer);
  lexer.expect(".target");
  const int target = parseTarget(lexer);
  lexer.expect(".address_size");
  lexer.expect("64");
  return {version, target};
}

Dim3 parseExtent(Lexer& lexer) {
  Dim3 extent{1, 1, 1};
  for (uint32_t& length : extent) {
    length = lexer.count();
    if (!lexer.accept(",")) break;
  }
  return extent;
}

void parseTuning(Lexer& lexer, Kernel& kernel) {
  while (lexer.atDirective()) {
    const std::string_view word = lexer.next();
    if (word == ".reqntid")
      kernel.requiredBlock = parseExtent(lexer);
    else if (word == ".maxntid")
      kernel.largestBlock = parseExtent(lexer);
    else if (word == ".reqnctapercluster")
      kernel.requiredCluster = parseExtent(lexer);
    else if (word == ".minnctapersm" || word == ".maxnreg" || word == ".maxclusterrank")
      lexer.count();
    else if (word == ".pragma")
      lexer.skipPast(';');
    else if (word != ".noreturn" && word != ".explicitcluster")
      lexer.reject("unknown directive " + quote(word));
  }
}

std::vector<Parameter> parseParameters(Lexer& lexer, Body& body) {
  std::vector<Parameter> parameters;
  if (!lexer.accept("(") || lexer.accept(")")) return parameters;
  do {
    lexer.expect(".param");
    parameters.push_back(body.declareParameter(parseDeclaration(lexer)));
  } while (lexer.accept(","));
  lexer.expect(")");
  return parameters;
}

void parseFunction(Lexer& lexer, Linker& linker, Kind kind, Linkage linkage) {
  Symbol symbol{.kind = kind, .weak = linkage == Linkage::Weak};
  Body body(lexer, linker, symbol);
  if (kind == Kind::Function) symbol.function.results = parseParameters(lexer, body);
  const std::string_view name = lexer.name();
  symbol.name = symbol.function.name = symbol.kernel.name = name;
  (kind == Kind::Kernel ? symbol.kernel.parameters : symbol.function.parameters) =
      parseParameters(lexer, body);
  parseTuning(lexer, symbol.kernel);

  const uint32_t index = linker.declare(lexer, name, kind, linkage);
  if (!lexer.accept(";")) {
    body.parse();
    linker.define(lexer, index, std::move(symbol));
  } else if (Symbol& declared = linker.code().symbols[index]; !declared.defined) {
    declared.function = std::move(symbol.function);
  }
}

void parseVariable(Lexer& lexer, Linker& linker, Kind kind, Linkage linkage, bool isExtern) {
  const Declaration declaration = parseDeclaration(lexer);
  if (isExtern && kind == Kind::Shared && declaration.unsized) kind = Kind::DynamicShared;
  const uint32_t index = linker.declare(lexer, declaration.name, kind, linkage);
  if (isExtern) {
    size_t& alignment = linker.code().symbols[index].alignment;
    alignment = std::max<size_t>(alignment, declaration.alignment);
    lexer.expect(";");
    return;
  }
  Symbol symbol = parseDefinition(lexer, linker, declaration, kind);
  symbol.weak = linkage == Linkage::Weak;
  linker.define(lexer, index, std::move(symbol));
}

void parseSymbol(Lexer& lexer, Linker& linker) {
  const bool isExtern = lexer.accept(".extern");
  Linkage linkage = Linkage::Internal;
  if (isExtern || lexer.accept(".visible"))
    linkage = Linkage::External;
  else if (lexer.accept(".weak") || lexer.accept(".common"))
    linkage = Linkage::Weak;

  if (lexer.accept(".func"))
    parseFunction(lexer, linker, Kind::Function, linkage);
  else if (lexer.accept(".entry"))
    parseFunction(lexer, linker, Kind::Kernel, linkage);
  else if (const auto kind = acceptVariableSpace(lexer))
    parseVariable(lexer, linker, *kind, linkage, isExtern);
  else
    lexer.unexpected("a function or a variable");
}

}  // namespace

Header parseSource(std::string_view source, Linker& linker) {
  Lexer lexer(source);
  linker.startSource();
  const Header header = parseHeader(lexer);
  while (!lexer.peek().empty()) {
    if (lexer.peek() == ".file")
      lexer.skipLine();
    else if (lexer.accept(".section"))
      lexer.skipPast('}');
    else if (lexer.accept(".pragma"))
      lexer.skipPast(';');
    else
      parseSymbol(lexer, linker);
  }
  return header;
}

}  // namespace ptx
