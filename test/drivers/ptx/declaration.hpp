// Declarations of variables and parameters.
#pragma once

#include "ptx/linker.hpp"

namespace ptx {

struct Declaration {
  std::string_view name;
  Type type = Type::B8;
  uint64_t size = 0;
  uint32_t alignment = 1;
  /// An array with empty brackets.
  bool unsized = false;
};

/// Parses what follows the state space, up to any initialiser.
Declaration parseDeclaration(Lexer& lexer);

/// Parses any initialiser and the semicolon.
Symbol parseDefinition(Lexer& lexer, Linker& linker, const Declaration& declaration,
                       Symbol::Kind kind);

/// Consumes `.global`, `.const` or `.shared`.
std::optional<Symbol::Kind> acceptVariableSpace(Lexer& lexer);

/// Puts a variable after `end`, and moves `end` behind it.
Parameter allocate(const Lexer& lexer, const Declaration& declaration, uint32_t& end);

}  // namespace ptx
