// Gives names their symbols, within one source and across several.
#pragma once

#include <unordered_map>

#include "ptx/code.hpp"
#include "ptx/lexer.hpp"

namespace ptx {

enum class Linkage { Internal, External, Weak };

class Linker {
 public:
  explicit Linker(Module::Code& code) : code_(code) {}

  Module::Code& code() { return code_; }

  /// Forgets which names the previous source declared.
  void startSource() { declared_.clear(); }

  uint32_t declare(const Lexer& lexer, std::string_view name, Symbol::Kind kind, Linkage linkage);
  /// Keeps the definition, unless it is weak and there is one already.
  void define(const Lexer& lexer, uint32_t index, Symbol definition);
  /// Adds a variable that only one function can name.
  uint32_t add(Symbol definition);

  std::optional<uint32_t> find(std::string_view name) const;

  /// Resolves what is still undefined, and lists the kernels and the variables.
  void finish();

 private:
  using Names = std::unordered_map<std::string_view, uint32_t>;

  void requireDefinition(uint32_t index, const Symbol& user) const;
  std::vector<uint32_t> reachableFrom(uint32_t kernel) const;
  void addKernel(uint32_t index, size_t sharedVariables);

  Module::Code& code_;
  Names declared_;
  Names exported_;
};

/// Adds the contents of a source, which must outlive the linker.
Header parseSource(std::string_view source, Linker& linker);

/// Gives a body to a declared function if the driver supplies it.
bool defineBuiltin(Function& function);

}  // namespace ptx
