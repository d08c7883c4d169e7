// Parses the body of one function: its scopes, names and labels.
#pragma once

#include "ptx/declaration.hpp"

namespace ptx {

/// What a name stands for inside a function.
struct Binding {
  enum class Kind { Register, FrameVariable, KernelParameter, Symbol };

  Kind kind;
  /// The slot, the offset, or the index of the symbol.
  uint32_t position;
  /// The bytes of a variable, or the number of registers in a `%r<N>`.
  uint32_t size = 0;
};

class Body {
 public:
  Body(Lexer& lexer, Linker& linker, Symbol& symbol);

  Parameter declareParameter(const Declaration& declaration);
  void parse();

  Module::Code& code() { return linker_.code(); }
  Function& function() { return symbol_.function; }
  bool isKernel() const { return symbol_.kind == Symbol::Kind::Kernel; }

  std::optional<Binding> find(std::string_view name) const;
  /// The labels of a `.branchtargets`, or null.
  const std::vector<std::string_view>* findTargets(std::string_view name) const;
  /// Makes the last instruction's first constant its distance to the label.
  void aimAt(std::string_view label, uint32_t line);

 private:
  struct Jump {
    std::string_view label;
    size_t instruction;
    uint32_t line;
  };

  struct Scope {
    uint32_t frameStart = 0;
    std::unordered_map<std::string_view, Binding> names;
    std::unordered_map<std::string_view, Binding> registerRanges;
    std::unordered_map<std::string_view, size_t> labels;
    std::vector<Jump> jumps;
  };

  void bind(std::string_view name, Binding binding);
  Parameter declareInFrame(const Declaration& declaration);
  void parseRegisters();
  void parseDirective();
  void parseLabel(std::string_view name);
  void parseStatement();
  void closeScope();

  Lexer& lexer_;
  Linker& linker_;
  Symbol& symbol_;
  std::vector<Scope> scopes_;
  std::unordered_map<std::string_view, std::vector<std::string_view>> targets_;
  uint32_t frameEnd_ = 0;
};

}  // namespace ptx
