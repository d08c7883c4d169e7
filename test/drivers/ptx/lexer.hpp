// Splits PTX into tokens.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "ptx/types.hpp"

namespace ptx {

struct Number {
  enum class Kind { Integer, Single, Double };

  /// The bits that an operand or a variable of the type gets.
  uint64_t as(Type type) const;

  Kind kind = Kind::Integer;
  uint64_t bits = 0;
};

/// A word keeps its dots, as in `ld.param.b32`, while a directive ends at the next one.
class Lexer {
 public:
  explicit Lexer(std::string_view text);

  /// Is empty at the end of the text.
  std::string_view peek() const { return token_; }
  uint32_t line() const { return line_; }
  bool atName() const;
  bool atDirective() const { return token_.starts_with('.'); }

  std::string_view next();
  bool accept(std::string_view token);
  void expect(std::string_view token);
  std::string_view name();
  Number number();
  uint32_t count();

  void skipLine();
  void skipPast(char last);

  [[noreturn]] void reject(const std::string& why) const;
  [[noreturn]] void unexpected(std::string_view wanted) const;

 private:
  void skipBlanks();
  void advance();

  std::string_view rest_;
  std::string_view token_;
  uint32_t line_ = 1;
};

[[noreturn]] void rejectAt(uint32_t line, const std::string& why);
std::string quote(std::string_view text);

}  // namespace ptx
