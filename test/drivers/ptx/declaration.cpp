#include "ptx/declaration.hpp"

#include <algorithm>

namespace ptx {
namespace {

constexpr uint64_t kLargestVariable = 1ULL << 32;
constexpr uint64_t kLargestFrame = 1ULL << 30;

uint32_t parseAlignment(Lexer& lexer) {
  const uint32_t alignment = lexer.count();
  if (!std::has_single_bit(alignment)) lexer.reject("an alignment must be a power of two");
  return alignment;
}

/// These describe what a parameter points to, not the parameter.
void skipPointerAttributes(Lexer& lexer) {
  if (!acceptVariableSpace(lexer)) lexer.accept(".local");
  if (lexer.accept(".align")) parseAlignment(lexer);
}

Relocation parseAddress(Lexer& lexer, Linker& linker) {
  const bool generic = lexer.accept("generic");
  if (generic) lexer.expect("(");
  const std::string_view name = lexer.name();
  const auto index = linker.find(name);
  if (!index) lexer.reject("undefined symbol " + quote(name));
  Symbol& symbol = linker.code().symbols[*index];
  if (symbol.isShared())
    lexer.reject("the shared variable " + quote(name) + " has no address before a launch");
  if (symbol.kind == Symbol::Kind::Function) symbol.addressTaken = true;
  if (generic) lexer.expect(")");
  const bool displaced = lexer.accept("+") || lexer.peek() == "-";
  return {.symbol = *index, .addend = displaced ? lexer.number().bits : 0};
}

void parseElement(Lexer& lexer, Linker& linker, Type type, Symbol& symbol) {
  std::optional<Relocation> address;
  uint64_t bits = 0;
  if (lexer.atName()) {
    address = parseAddress(lexer, linker);
  } else {
    bits = lexer.number().as(type);
    // A packed structure spells a pointer byte by byte, as in 0xFF00(name).
    if (lexer.accept("(")) {
      address = parseAddress(lexer, linker);
      address->shift = std::countr_zero(bits) % 64;
      lexer.expect(")");
    }
  }
  if (address) {
    address->offset = symbol.initial.size();
    address->size = sizeOf(type);
    symbol.relocations.push_back(*address);
  }
  for (uint32_t byte = 0; byte < sizeOf(type); ++byte)
    symbol.initial.push_back(static_cast<std::byte>(bits >> 8 * byte));
}

}  // namespace

Declaration parseDeclaration(Lexer& lexer) {
  Declaration declaration;
  std::optional<Type> type;
  uint32_t elements = 1;
  while (lexer.atDirective()) {
    const std::string_view word = lexer.next();
    if (word == ".align")
      declaration.alignment = parseAlignment(lexer);
    else if (word == ".ptr")
      skipPointerAttributes(lexer);
    else if (word == ".v2" || word == ".v4")
      elements = word == ".v2" ? 2 : 4;
    else if (const auto named = typeNamed(word.substr(1)); named && !type)
      type = named;
    else
      lexer.reject("unknown attribute " + quote(word));
  }
  if (!type) lexer.unexpected("a type");
  declaration.type = *type;
  declaration.size = uint64_t{sizeOf(*type)} * elements;
  declaration.alignment = std::max(declaration.alignment, sizeOf(*type) * elements);
  declaration.name = lexer.name();
  while (lexer.accept("[")) {
    if (lexer.peek() == "]")
      declaration.unsized = true;
    else
      declaration.size *= lexer.count();
    if (declaration.size > kLargestVariable)
      lexer.reject(quote(declaration.name) + " is too large");
    lexer.expect("]");
  }
  return declaration;
}

Symbol parseDefinition(Lexer& lexer, Linker& linker, const Declaration& declaration,
                       Symbol::Kind kind) {
  Symbol symbol{.name = std::string(declaration.name), .kind = kind, .defined = true};
  if (kind != Symbol::Kind::Shared && lexer.accept("=")) {
    size_t depth = 0;
    do {
      while (lexer.accept("{")) ++depth;
      parseElement(lexer, linker, declaration.type, symbol);
      while (depth > 0 && lexer.accept("}")) --depth;
    } while (depth > 0 && lexer.accept(","));
    if (depth > 0) lexer.unexpected("'}'");
  }
  symbol.size = declaration.unsized ? symbol.initial.size() : declaration.size;
  symbol.alignment = declaration.alignment;
  if (symbol.initial.size() > symbol.size)
    lexer.reject(quote(symbol.name) + " has too many initial values");
  lexer.expect(";");
  return symbol;
}

std::optional<Symbol::Kind> acceptVariableSpace(Lexer& lexer) {
  if (lexer.accept(".global")) return Symbol::Kind::Global;
  if (lexer.accept(".const")) return Symbol::Kind::Const;
  if (lexer.accept(".shared")) return Symbol::Kind::Shared;
  return std::nullopt;
}

Parameter allocate(const Lexer& lexer, const Declaration& declaration, uint32_t& end) {
  const uint64_t offset = alignUp(end, declaration.alignment);
  if (offset + declaration.size > kLargestFrame)
    lexer.reject(quote(declaration.name) + " is too large");
  end = static_cast<uint32_t>(offset + declaration.size);
  return {static_cast<uint32_t>(offset), static_cast<uint32_t>(declaration.size)};
}

}  // namespace ptx
